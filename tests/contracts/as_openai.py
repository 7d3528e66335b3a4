"""A pytest plugin that makes the stand-in count as OpenAI's own server for a whole run."""


def pytest_configure():
    from tests.contracts import services

    services.OPENAI_HOST = ".127.0.0.1"
