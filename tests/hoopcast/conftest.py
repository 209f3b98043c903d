from tests.feed_server import feed_server, feeds  # noqa: F401
