"""The `rnasift` command. Its options come from the pipeline's schema, and heavy imports wait for their command."""

import argparse
import difflib
import logging
import re
import signal
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NoReturn

from rnasift import __version__
from rnasift.core.errors import RnasiftError, one_line_errors, require_extra
from rnasift.core.parameters import references_from, schema_options, scoring_options, training_options
from rnasift.core.threads import available_cores, limit_threads

log = logging.getLogger(__name__)


def main(argv: Sequence[str] | None = None) -> None:
    words = sys.argv[1:] if argv is None else argv
    with one_line_errors():
        arguments, unknown = _parser().parse_known_args([_dashed(word) for word in words])
        options = vars(arguments)
        command = options.pop("command")
        if unknown:
            raise RnasiftError(_unknown_argument(unknown[0], list(options)))
        _exit_on_signals()
        try:
            command(**options)
        except KeyboardInterrupt:
            sys.exit(130)


def _dashed(word: str) -> str:
    """Options may be spelt as in the pipeline, with underscores."""
    return re.sub(r"^--\w+", lambda option: option[0].replace("_", "-"), word)


def _exit_on_signals() -> None:
    """Unwind when a scheduler or a closing terminal ends the run, so that scratch files are deleted."""
    for stop in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(stop) is signal.SIG_DFL:  # nohup has chosen otherwise
            signal.signal(stop, lambda number, _: sys.exit(128 + number))


def _score(input: str, outdir: str, **parameters: Any) -> None:
    limit_threads(1)  # the cores go to worker processes
    from rnasift.api import run

    info = run(input, outdir, **parameters)
    log.info("%s records are in %s", f"{sum(sample['records'] for sample in info['samples']):,}", outdir)


def _train(outdir: str, cores: int | None, **parameters: Any) -> None:
    require_extra("train", "sklearn", "catboost")
    limit_threads(cores or available_cores())
    from rnasift.modes.train import train
    from rnasift.training.publishing import new_model_folder

    with new_model_folder(Path(outdir)) as folder:
        train(parameters, folder)
    log.info("the models are in %s: score with --models %s", outdir, outdir)


def _serve(host: str, port: int, models: str, species: str, **references: Any) -> None:
    require_extra("web", "flask")
    from rnasift.web import serve

    serve(host, port, references_from(references), models, species)


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(allow_abbrev=False, **options)

    def error(self, message: str) -> NoReturn:
        raise RnasiftError(f"{message}: see {self.prog} --help")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="rnasift", description="Screen a transcriptome for circular RNA potential and for ptRNAs.")
    parser.add_argument("--version", action="version", version=f"rnasift {__version__}")
    commands = parser.add_subparsers(required=True, metavar="{score,train,serve}")

    scoring = scoring_options()
    score = commands.add_parser("score", help="score a file or a sample sheet")
    score.set_defaults(command=_score)
    given = score.add_mutually_exclusive_group(required=True)
    given.add_argument(
        "input", nargs="?", default=argparse.SUPPRESS, metavar="file", help=scoring.pop("input")["description"]
    )
    given.add_argument("--input", metavar="FILE", help="The same, as the pipeline takes it")
    _add_options(score, scoring)
    score.add_argument("--multiqc", action="store_true", help="Also run MultiQC (needs the report extra)")

    train = commands.add_parser("train", help="train a model set")
    train.set_defaults(command=_train)
    _add_options(train, training_options())
    for command in (score, train):
        command.add_argument("--cores", type=int, metavar="N", help="Cores to use (default: all)")

    serve = commands.add_parser("serve", help="start a local web page")
    serve.set_defaults(command=_serve)
    serve.add_argument("--host", default="127.0.0.1", help="Address to listen on (default: %(default)s)")
    serve.add_argument("--port", type=int, default=8000, help="Port to listen on (default: %(default)s)")
    _add_options(serve, schema_options("references") | {"models": scoring["models"]})
    return parser


def _add_options(parser: argparse.ArgumentParser, options: Mapping[str, Mapping[str, Any]]) -> None:
    for name, option in options.items():
        flag, text = f"--{name.replace('_', '-')}", option["description"].replace("%", "%%")
        if option["type"] == "boolean":
            parser.add_argument(flag, action="store_true", help=text)
            continue
        parser.add_argument(
            flag,
            type=float if option["type"] == "number" else str.lower if "enum" in option else str,
            choices=option.get("enum"),
            default=option.get("default"),
            metavar="FILE" if option.get("format") == "file-path" else None,
            help=text + (" (default: %(default)s)" if "default" in option else ""),
        )


def _unknown_argument(argument: str, names: list[str]) -> str:
    if not argument.startswith("-"):
        return f"unexpected argument {argument!r}: give one input file, and list several in a sample sheet"
    flags = [f"--{name.replace('_', '-')}" for name in names]
    near = difflib.get_close_matches(argument, flags, 1)
    return f"there is no option {argument}: " + (f"did you mean {near[0]}?" if near else "see --help")
