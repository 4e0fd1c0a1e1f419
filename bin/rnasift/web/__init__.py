"""`rnasift serve`: a page for pasting or uploading records, which runs the library and shows its explorer."""

import logging
import socket

from rnasift.core.errors import RnasiftError
from rnasift.core.parameters import Values, typed_values

log = logging.getLogger(__name__)


def serve(host: str, port: int, values: Values) -> None:
    """Serve until interrupted, then stop every job and delete all inputs and results."""
    # Imported here, since every job's process imports this package too.
    import waitress

    from rnasift.inputs.index import REFERENCES
    from rnasift.scoring.choice import named_set
    from rnasift.web.app import create_app
    from rnasift.web.jobs import Jobs, Limits

    models = named_set(values["models"])
    paths = {
        name: path.absolute() for name, path in (typed_values(REFERENCES, values) | {"models": models.folder}).items()
    }
    family, address = (socket.AF_INET6, f"[{host}]") if ":" in host else (socket.AF_INET, host)
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, OverflowError) as error:
        raise RnasiftError(f"cannot listen on {address}:{port}; choose another --host or --port ({error})") from None

    with listener, Jobs(paths, values["species"], Limits()) as jobs:
        app = create_app(jobs, models, host)
        log.info("serving on http://%s:%d (stop with Ctrl-C)", address, listener.getsockname()[1])
        # The application refuses a large upload in words. This bounds what is spooled before it can.
        waitress.serve(app, sockets=[listener], max_request_body_size=4 * jobs.limits.bytes, _quiet=True)
