# Paid plans, since a free service sleeps through webhooks and a free database expires.
services:
  - type: web
    name: tabibot
    runtime: python
    plan: starter
    region: singapore
    buildCommand: pip install -r requirements.txt
    startCommand: env GLIBC_TUNABLES=glibc.malloc.tcache_count=0 gunicorn app:app --bind 0.0.0.0:${PORT:-8000}
    healthCheckPath: /healthz
    envVars:
      - key: LINE_CHANNEL_SECRET
        sync: false
      - key: LINE_CHANNEL_ACCESS_TOKEN
        sync: false
      - key: OPENAI_API_KEY
        sync: false
      - key: CONTACT # Your e-mail address or website.
        sync: false
      # For a business; these can be left blank. docs/settings.md explains them.
      - key: BOT_LOCATION
        sync: false
      - key: BOT_ADDRESS
        sync: false
      - key: BOT_GREETING
        sync: false
      - key: BOT_SUGGESTIONS
        sync: false
      - key: STAFF_USER_IDS
        sync: false
      - key: COMMERCIAL_USE
        sync: false
      - key: DATABASE_URL
        fromDatabase:
          name: tabibot-db
          property: connectionString

databases:
  - name: tabibot-db
    plan: basic-256mb
    diskSizeGB: 1
    region: singapore
    ipAllowList: [] # Reachable only from inside Render.
