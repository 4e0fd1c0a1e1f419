from browser import chromium, page  # noqa: F401
