"""What is erased leaves SQLite's file and its log too, and only the owner can read them."""

import os
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.support.bot import ALICE, BOB
from tests.support.traces import LATIN, files_holding, rows_holding


def modes(folder):
    return {path.name: stat.S_IMODE(path.stat().st_mode) for path in folder.glob("*.db*")}


@pytest.fixture
def told(chat, model, tmp_path):
    """Tell the secret, and return the message's id."""

    def told():
        model.calls("manage_list", action="add", items=[LATIN]).then_says("Added.")
        chat.says(f"note down {LATIN}")
        assert files_holding(tmp_path, LATIN)
        return chat.last_message_id

    return told


def test_an_unsend_while_waiting_for_staff_leaves_nothing(chat, configure, told, tmp_path):
    configure["staff_user_ids"] = BOB
    message = told()
    chat.says("talk to staff")
    assert not chat.says("hello? anybody at the desk")
    chat.unsends(message)
    assert files_holding(tmp_path, LATIN) == []


def test_a_message_sent_to_staff_and_unsent_leaves_nothing(chat, configure, model, tmp_path):
    configure["staff_user_ids"] = BOB
    chat.says("talk to staff")
    assert not chat.says(f"my card is {LATIN}")
    chat.unsends()
    assert files_holding(tmp_path, LATIN) == []


def test_delete_my_data_takes_the_user_id_out_of_the_files(chat, told, tmp_path):
    told()
    chat.says("delete my data")
    chat.taps("Confirm")
    assert files_holding(tmp_path, LATIN) == []
    assert files_holding(tmp_path, ALICE) == []


@pytest.mark.parametrize("is_restarted", [False, True])
def test_a_block_does_not_wait_for_a_backup_and_is_finished_after_it(
    bot, chat, told, tmp_path, monkeypatch, is_restarted
):
    monkeypatch.setattr("store.database.WAIT_SECONDS", 600)  # So that any wait outlasts the test's.
    told()
    with ThreadPoolExecutor() as pool, closing(sqlite3.connect(tmp_path / "tabibot.db")) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM events").fetchall()
        pool.submit(chat.sends, chat.events.unfollow(chat.source)).result(60)
        if is_restarted:
            bot.restart()
        assert rows_holding(bot, LATIN) == []
        assert files_holding(tmp_path, LATIN)  # The backup still needs the old pages.
    bot.components.store.erasure.finish_scrubbing()
    assert files_holding(tmp_path, LATIN) == []


@pytest.mark.skipif(os.name != "posix", reason="Only POSIX has file modes")
@pytest.mark.parametrize("is_upgraded", [False, True])
def test_only_the_owner_can_read_the_files(bot, chat, tmp_path, is_upgraded):
    chat.says("Lisbon weather")
    if is_upgraded:
        with closing(sqlite3.connect(tmp_path / "tabibot.db")) as keeps_the_log:
            keeps_the_log.execute("SELECT * FROM events").fetchall()
            bot.restart()
            for path in tmp_path.glob("*.db*"):
                path.chmod(0o644)
            chat.says("Lisbon weather")
    assert "tabibot.db-wal" in modes(tmp_path)
    assert set(modes(tmp_path).values()) == {0o600}, modes(tmp_path)
