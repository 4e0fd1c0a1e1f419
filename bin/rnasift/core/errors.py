"""The one kind of error that users are meant to see, and the one place that shows it."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec


class RnasiftError(Exception):
    """A fault that the user can mend. The message is one line: where, what, and the remedy."""


def require_extra(extra: str, *modules: str) -> None:
    if missing := [module for module in modules if not find_spec(module)]:
        raise RnasiftError(
            f"this needs the {extra} extra, as {missing[0]} is not installed: "
            f"run pip install '.[{extra}]' in a checkout of rnasift"
        )


class _Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return "rnasift: " + "warning: " * (record.levelno == logging.WARNING) + super().format(record)


@contextmanager
def one_line_errors() -> Iterator[None]:
    """Send the log to standard error, and end the program on an expected error with one line and status 2."""
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter())
    logging.basicConfig(handlers=[handler])
    logging.getLogger("rnasift").setLevel(logging.INFO)
    try:
        yield
    except (RnasiftError, OSError) as error:
        print(f"rnasift: error: {error}", file=sys.stderr)
        sys.exit(2)
