"""The one kind of error that users are meant to see, and the one place that shows it."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager


class RnasiftError(Exception):
    """A fault that the user can mend. The message is one line: where, what, and the remedy."""


@contextmanager
def one_line_errors() -> Iterator[None]:
    """Send the log to standard error, and end the program on an expected error with one line and status 2."""
    logging.basicConfig(format="rnasift: %(message)s")
    logging.getLogger("rnasift").setLevel(logging.INFO)
    try:
        yield
    except (RnasiftError, OSError) as error:
        print(f"rnasift: error: {error}", file=sys.stderr)
        sys.exit(2)
