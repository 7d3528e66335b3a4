-- The database of version 0.1.0, killed with one event under way and two queued behind it.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE application_versions (
    version_id TEXT NOT NULL PRIMARY KEY,
    version_name TEXT NOT NULL UNIQUE,
    version_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
, "application_name" TEXT DEFAULT NULL);
INSERT INTO "application_versions" VALUES('ee2b62d5-afa1-483e-b058-df16d3d1adf7','1',1798902537000,1798902537000,'tabibot');
CREATE TABLE counters (
	period TEXT NOT NULL, 
	name TEXT NOT NULL, 
	value DOUBLE NOT NULL, 
	expires_at DOUBLE, 
	PRIMARY KEY (period, name)
);
CREATE TABLE dbos_migrations (version INTEGER NOT NULL PRIMARY KEY);
INSERT INTO "dbos_migrations" VALUES(142);
CREATE TABLE "durable_object_state" (
    "application_name" TEXT NOT NULL,
    "object_name" TEXT NOT NULL,
    "object_id" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "serialization" TEXT,
    "updated_at" INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    PRIMARY KEY ("application_name", "object_name", "object_id", "key")
);
CREATE TABLE effects (
	event_id TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	is_finished BOOLEAN NOT NULL, 
	expires_at DOUBLE, 
	PRIMARY KEY (event_id, "key")
);
CREATE TABLE events (
	id TEXT NOT NULL, 
	event TEXT, 
	received_at DOUBLE NOT NULL, 
	attempts INTEGER NOT NULL, 
	stage TEXT NOT NULL, 
	outbox TEXT, 
	expires_at DOUBLE, 
	PRIMARY KEY (id)
);
INSERT INTO "events" VALUES('running','{"id":"running","kind":"text","chat_id":"Uaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa","is_private":true,"timestamp":1798902537401,"user_id":"Uaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa","reply_token":"token-1","message_id":"m1","text":"Lima time"}',1.79890253740162491796e+09,1,'queued',NULL,1.80149453740163707727e+09);
INSERT INTO "events" VALUES('behind-it','{"id":"behind-it","kind":"text","chat_id":"Uaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa","is_private":true,"timestamp":1798902537402,"user_id":"Uaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa","reply_token":"token-2","message_id":"m2","text":"Oslo time"}',1.79890253740363597872e+09,0,'queued',NULL,1.80149453740364098551e+09);
INSERT INTO "events" VALUES('tapped','{"id":"tapped","kind":"tap","chat_id":"Uaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa","is_private":true,"timestamp":1798902537403,"user_id":"Uaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa","reply_token":"token-3","text":"get_current_time {\"location\":\"Cairo\"}"}',1.79890253890467906004e+09,0,'queued',NULL,1.80149453890469503402e+09);
CREATE TABLE "external_objects" (
    "object_key" TEXT NOT NULL,
    "store_id" TEXT NOT NULL,
    "workflow_uuid" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    PRIMARY KEY ("store_id", "object_key")
);
CREATE TABLE list_items (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	chat_id TEXT NOT NULL, 
	message_id TEXT, 
	list_name TEXT NOT NULL, 
	text TEXT NOT NULL, 
	is_done BOOLEAN NOT NULL, 
	expires_at DOUBLE
);
CREATE TABLE mementos (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	chat_id TEXT NOT NULL, 
	message_id TEXT, 
	kind TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	value JSON, 
	expires_at DOUBLE
);
CREATE TABLE notes (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	chat_id TEXT NOT NULL, 
	message_id TEXT, 
	name TEXT NOT NULL, 
	value JSON NOT NULL, 
	expires_at DOUBLE
);
CREATE TABLE notifications (
    message_uuid TEXT NOT NULL DEFAULT (hex(randomblob(16))) PRIMARY KEY,
    destination_uuid TEXT NOT NULL,
    topic TEXT,
    message TEXT NOT NULL,
    created_at_epoch_ms INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000), "serialization" TEXT DEFAULT NULL, "consumed" BOOLEAN NOT NULL DEFAULT FALSE, consumed_by_function_id INTEGER,
    FOREIGN KEY (destination_uuid) REFERENCES workflow_status(workflow_uuid) 
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE "operation_outputs" (
    workflow_uuid TEXT NOT NULL,
    function_id INTEGER NOT NULL,
    function_name TEXT NOT NULL DEFAULT '',
    output TEXT,
    error TEXT,
    child_workflow_id TEXT,
    started_at_epoch_ms INTEGER,
    completed_at_epoch_ms INTEGER,
    serialization TEXT,
    application_name TEXT DEFAULT NULL,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    PRIMARY KEY (workflow_uuid, function_id)
);
CREATE TABLE queues (
    queue_id TEXT PRIMARY KEY DEFAULT (hex(randomblob(16))),
    name TEXT NOT NULL UNIQUE,
    concurrency INTEGER,
    worker_concurrency INTEGER,
    rate_limit_max INTEGER,
    rate_limit_period_sec REAL,
    priority_enabled BOOLEAN NOT NULL DEFAULT FALSE,
    partition_queue BOOLEAN NOT NULL DEFAULT FALSE,
    polling_interval_sec REAL NOT NULL DEFAULT 1.0,
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    updated_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
, "application_name" TEXT DEFAULT NULL, "partition_concurrency" INTEGER DEFAULT NULL, "partition_worker_concurrency" INTEGER DEFAULT NULL, "partition_rate_limit_max" INTEGER DEFAULT NULL, "partition_rate_limit_period_sec" REAL DEFAULT NULL);
INSERT INTO "queues" VALUES('FF03ED473B942AD5300E9D37D46475FB','events',NULL,128,NULL,NULL,1,1,0.1,1798902537000,1798902537397,'tabibot',1,NULL,NULL,NULL);
CREATE TABLE schedules (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	chat_id TEXT NOT NULL, 
	message_id TEXT, 
	due_at DOUBLE NOT NULL, 
	schedule JSON NOT NULL, 
	expires_at DOUBLE
);
CREATE TABLE streams (
    workflow_uuid TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    "offset" INTEGER NOT NULL, function_id INTEGER NOT NULL DEFAULT 0, "serialization" TEXT DEFAULT NULL,
    PRIMARY KEY (workflow_uuid, key, "offset"),
    FOREIGN KEY (workflow_uuid) REFERENCES workflow_status(workflow_uuid) 
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE turns (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	chat_id TEXT NOT NULL, 
	message_id TEXT, 
	turn JSON NOT NULL, 
	expires_at DOUBLE
);
CREATE TABLE workers (
	id TEXT NOT NULL, 
	seen_at DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "workers" VALUES('ca68781e253c42ed93be4f74d433a88d',1798902537.36215);
CREATE TABLE workflow_events (
    workflow_uuid TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL, "serialization" TEXT DEFAULT NULL,
    PRIMARY KEY (workflow_uuid, key),
    FOREIGN KEY (workflow_uuid) REFERENCES workflow_status(workflow_uuid) 
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE workflow_events_history (
    workflow_uuid TEXT NOT NULL,
    function_id INTEGER NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL, "serialization" TEXT DEFAULT NULL,
    PRIMARY KEY (workflow_uuid, function_id, key),
    FOREIGN KEY (workflow_uuid) REFERENCES workflow_status(workflow_uuid)
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE workflow_input (
    workflow_uuid TEXT NOT NULL PRIMARY KEY,
    inputs TEXT,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
);
INSERT INTO "workflow_input" VALUES('001798902537401-00000-running','gASVIwAAAAAAAAB9lCiMBGFyZ3OUjAdydW5uaW5nlIWUjAZrd2FyZ3OUfZR1Lg==',1798902537000);
INSERT INTO "workflow_input" VALUES('001798902537402-00001-behind-it','gASVJQAAAAAAAAB9lCiMBGFyZ3OUjAliZWhpbmQtaXSUhZSMBmt3YXJnc5R9lHUu',1798902537000);
INSERT INTO "workflow_input" VALUES('001798902537403-00000-tapped','gASVIgAAAAAAAAB9lCiMBGFyZ3OUjAZ0YXBwZWSUhZSMBmt3YXJnc5R9lHUu',1798902538000);
CREATE TABLE workflow_output (
    workflow_uuid TEXT NOT NULL PRIMARY KEY,
    output TEXT,
    error TEXT,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
);
CREATE TABLE workflow_schedules (
    schedule_id TEXT PRIMARY KEY,
    schedule_name TEXT NOT NULL UNIQUE,
    workflow_name TEXT NOT NULL,
    workflow_class_name TEXT,
    schedule TEXT NOT NULL,
    status TEXT NOT NULL DEFAULT 'ACTIVE',
    context TEXT NOT NULL
, "last_fired_at" TEXT DEFAULT NULL, "automatic_backfill" BOOLEAN NOT NULL DEFAULT FALSE, "cron_timezone" TEXT DEFAULT NULL, "queue_name" TEXT DEFAULT NULL, "application_name" TEXT DEFAULT NULL, "object_name" TEXT DEFAULT NULL, "object_id" TEXT DEFAULT NULL, "queue_partition_key" TEXT DEFAULT NULL);
CREATE TABLE workflow_status (
    workflow_uuid TEXT PRIMARY KEY,
    status TEXT,
    name TEXT,
    authenticated_user TEXT,
    assumed_role TEXT,
    authenticated_roles TEXT,
    request TEXT,
    output TEXT,
    error TEXT,
    executor_id TEXT,
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    updated_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    application_version TEXT,
    application_id TEXT,
    class_name TEXT DEFAULT NULL,
    config_name TEXT DEFAULT NULL,
    recovery_attempts INTEGER DEFAULT 0,
    queue_name TEXT,
    workflow_timeout_ms INTEGER,
    workflow_deadline_epoch_ms INTEGER,
    inputs TEXT,
    started_at_epoch_ms INTEGER,
    deduplication_id TEXT,
    priority INTEGER NOT NULL DEFAULT 0
, queue_partition_key TEXT, forked_from TEXT, "owner_xid" TEXT DEFAULT NULL, "parent_workflow_id" TEXT DEFAULT NULL, "serialization" TEXT DEFAULT NULL, "delay_until_epoch_ms" BIGINT DEFAULT NULL, "was_forked_from" BOOLEAN NOT NULL DEFAULT FALSE, "rate_limited" BOOLEAN NOT NULL DEFAULT FALSE, "completed_at" BIGINT, "attributes" TEXT, "schedule_name" TEXT, "debounce_deadline_epoch_ms" BIGINT DEFAULT NULL, "is_debounced" BOOLEAN NOT NULL DEFAULT FALSE, "application_name" TEXT DEFAULT NULL, "creator_xid" TEXT DEFAULT NULL, "suspend_key" TEXT DEFAULT NULL, "archive_pending" BOOLEAN DEFAULT NULL, "result_waiter_ids" TEXT DEFAULT NULL, "object_name" TEXT DEFAULT NULL, "object_id" TEXT DEFAULT NULL);
INSERT INTO "workflow_status" VALUES('001798902537401-00000-running','PENDING','answer_event',NULL,NULL,NULL,NULL,NULL,NULL,'ca68781e253c42ed93be4f74d433a88d',1798902537000,1798902538000,'1',NULL,NULL,NULL,1,'events',NULL,NULL,NULL,1798902538000,NULL,0,'bc2a9b14fc05f4a963461c8f',NULL,'492d3ccc-05c5-4c6d-9137-8e2ee97febd0',NULL,'py_pickle',NULL,0,0,NULL,'null',NULL,NULL,0,'tabibot','7e6215bb-5cb8-4c8a-a28a-04586e14b8f0',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('001798902537402-00001-behind-it','ENQUEUED','answer_event',NULL,NULL,NULL,NULL,NULL,NULL,NULL,1798902537000,1798902537000,'1',NULL,NULL,NULL,0,'events',NULL,NULL,NULL,NULL,NULL,0,'bc2a9b14fc05f4a963461c8f',NULL,NULL,NULL,'py_pickle',NULL,0,0,NULL,'null',NULL,NULL,0,'tabibot','6e5ad185-8557-4db7-8d7e-84cbd92fcc84',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('001798902537403-00000-tapped','ENQUEUED','answer_event',NULL,NULL,NULL,NULL,NULL,NULL,NULL,1798902538000,1798902538000,'1',NULL,NULL,NULL,0,'events',NULL,NULL,NULL,NULL,NULL,0,'bc2a9b14fc05f4a963461c8f',NULL,NULL,NULL,'py_pickle',NULL,0,0,NULL,'null',NULL,NULL,0,'tabibot','851b549d-49d6-459a-a424-419212b32585',NULL,NULL,NULL,NULL,NULL);
CREATE INDEX ix_turns_chat_id ON turns (chat_id);
CREATE INDEX ix_turns_expires_at ON turns (expires_at);
CREATE INDEX ix_notes_expires_at ON notes (expires_at);
CREATE INDEX ix_notes_chat_id ON notes (chat_id);
CREATE INDEX ix_list_items_expires_at ON list_items (expires_at);
CREATE INDEX ix_list_items_chat_id ON list_items (chat_id);
CREATE INDEX ix_schedules_chat_id ON schedules (chat_id);
CREATE INDEX ix_schedules_expires_at ON schedules (expires_at);
CREATE INDEX ix_schedules_due_at ON schedules (due_at);
CREATE INDEX ix_mementos_chat_id ON mementos (chat_id);
CREATE INDEX ix_mementos_expires_at ON mementos (expires_at);
CREATE INDEX ix_events_expires_at ON events (expires_at);
CREATE INDEX ix_effects_expires_at ON effects (expires_at);
CREATE INDEX ix_counters_expires_at ON counters (expires_at);
CREATE INDEX workflow_status_created_at_index ON workflow_status (created_at);
CREATE INDEX idx_workflow_topic ON notifications (destination_uuid, topic);
CREATE INDEX "idx_workflow_status_delayed" ON "workflow_status" ("delay_until_epoch_ms") WHERE status = 'DELAYED';
CREATE INDEX "idx_workflow_status_forked_from" ON "workflow_status" ("forked_from") WHERE "forked_from" IS NOT NULL;
CREATE INDEX "idx_workflow_status_parent_workflow_id" ON "workflow_status" ("parent_workflow_id") WHERE "parent_workflow_id" IS NOT NULL;
CREATE UNIQUE INDEX "uq_workflow_status_dedup_id" ON "workflow_status" ("queue_name", "deduplication_id") WHERE "deduplication_id" IS NOT NULL;
CREATE INDEX "idx_workflow_status_pending" ON "workflow_status" ("created_at") WHERE "status" = 'PENDING';
CREATE INDEX "idx_workflow_status_failed" ON "workflow_status" ("status", "created_at") WHERE "status" IN ('ERROR', 'CANCELLED', 'MAX_RECOVERY_ATTEMPTS_EXCEEDED');
CREATE INDEX "idx_workflow_status_rate_limited" ON "workflow_status" ("queue_name", "started_at_epoch_ms") WHERE "rate_limited" = TRUE;
CREATE INDEX "idx_workflow_status_completed_at" ON "workflow_status" ("completed_at") WHERE "completed_at" IS NOT NULL;
CREATE INDEX "idx_workflow_status_started_at" ON "workflow_status" ("started_at_epoch_ms") WHERE "started_at_epoch_ms" IS NOT NULL;
CREATE INDEX "idx_workflow_status_schedule_name" ON "workflow_status" ("schedule_name") WHERE "schedule_name" IS NOT NULL;
CREATE UNIQUE INDEX "uq_application_versions_owner_version"
    ON application_versions ("application_name", "version_name")
    WHERE "application_name" IS NOT NULL;
CREATE UNIQUE INDEX "uq_application_versions_unclaimed_version"
    ON application_versions ("version_name")
    WHERE "application_name" IS NULL;
CREATE INDEX idx_workflow_input_retention
    ON workflow_input (retention_timestamp);
CREATE INDEX idx_workflow_output_retention
    ON workflow_output (retention_timestamp);
CREATE INDEX idx_operation_outputs_retention
    ON operation_outputs (retention_timestamp);
CREATE INDEX "idx_workflow_status_in_flight_v2" ON "workflow_status" ("queue_name", "status", "priority", "created_at", "application_name") WHERE "status" IN ('ENQUEUED', 'PENDING');
CREATE INDEX "idx_workflow_status_partition_dequeue_v3" ON "workflow_status" ("queue_name", "status", "queue_partition_key", "priority", "created_at", "workflow_uuid", "application_name") WHERE "status" IN ('ENQUEUED', 'PENDING') AND "queue_partition_key" IS NOT NULL;
CREATE INDEX "idx_operation_outputs_completed_at_function_name_v2" ON "operation_outputs" ("completed_at_epoch_ms", "function_name", "application_name");
CREATE INDEX "idx_application_versions_timestamp" ON "application_versions" ("version_timestamp" DESC);
CREATE INDEX "idx_application_versions_owner_timestamp" ON "application_versions" ("application_name", "version_timestamp" DESC);
CREATE INDEX "idx_workflow_status_suspended" ON "workflow_status" ("delay_until_epoch_ms") WHERE "status" = 'SUSPENDED';
CREATE INDEX "idx_workflow_status_deadline_v2" ON "workflow_status" ("workflow_deadline_epoch_ms") WHERE "status" IN ('ENQUEUED', 'PENDING', 'DELAYED', 'SUSPENDED') AND "workflow_deadline_epoch_ms" IS NOT NULL;
CREATE INDEX "idx_external_objects_store_created_at" ON "external_objects" ("store_id", "created_at");
CREATE INDEX "idx_workflow_status_archive_pending" ON "workflow_status" ("application_name", "completed_at", "workflow_uuid") WHERE "archive_pending" IS TRUE;
CREATE INDEX "idx_workflow_status_object" ON "workflow_status" ("object_name", "created_at", "application_name") WHERE "object_name" IS NOT NULL;
CREATE INDEX "idx_workflow_status_object_id" ON "workflow_status" ("object_id", "created_at", "application_name") WHERE "object_id" IS NOT NULL;
DELETE FROM "sqlite_sequence";
COMMIT;
