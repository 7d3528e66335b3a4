import threading
import time

from store.database import open_engine
from store.pool import with_priority


def test_a_priority_caller_overtakes_the_crowd(database_url):
    """Fails if SQLAlchemy stops calling `QueuePool._do_get`, which PriorityPool overrides."""
    engine, served = open_engine(database_url), []

    def job():
        with engine.connect():
            served.append("job")
            time.sleep(0.02)

    def webhook():
        with with_priority(), engine.connect():
            served.append("webhook")

    threads = [threading.Thread(target=target) for target in [job] * 10 + [webhook]]
    with engine.connect():
        for thread in threads:
            thread.start()
            time.sleep(0.03)
    for thread in threads:
        thread.join()
    engine.dispose()
    assert served.index("webhook") <= 2
