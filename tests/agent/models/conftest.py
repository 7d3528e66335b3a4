from tests.support.models import connect_fixture, server_fixture  # noqa: F401 - fixtures
