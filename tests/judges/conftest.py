from support.web import dead_url, serve  # noqa: F401
