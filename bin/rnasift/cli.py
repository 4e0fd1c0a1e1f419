"""The `rnasift` command. Heavy imports wait until the command, and so the number of threads, is known."""

import argparse
import difflib
import re
import signal
import sys
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, NoReturn

from rnasift import __version__
from rnasift.core.errors import RnasiftError, one_line_errors, require_extra
from rnasift.core.parameters import Parameter, checked_values
from rnasift.core.threads import available_cores, check_cores, limit_threads
from rnasift.modes import MODES, Mode


def main(argv: Sequence[str] | None = None) -> None:
    words = [_dashed(word) for word in (sys.argv[1:] if argv is None else argv)]
    with one_line_errors():
        parser = _Parser("rnasift", "Screen a transcriptome for circular RNA potential and for ptRNAs.")
        parser.add_argument("--version", action="version", version=f"rnasift {__version__}")
        commands = parser.add_subparsers(required=True, metavar="{" + ",".join([*MODES, "serve"]) + "}")
        for mode in MODES.values():
            commands.add_parser(mode.name, help=mode.summary).set_defaults(command=partial(_run, mode))
        commands.add_parser("serve", help="start a local web page").set_defaults(command=_serve)
        command = parser.parse_args(words[:1]).command
        _exit_on_signals()
        try:
            command(words[1:])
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


def _run(mode: Mode, words: list[str]) -> None:
    threads = _Parser(f"rnasift {mode.name}", add_help=False)
    threads.add_argument("--cores", type=int, metavar="N", help="Cores to use (default: all)")
    cores = check_cores(threads.parse_known_args(words)[0].cores)
    limit_threads(1 if mode.uses_workers else cores or available_cores())

    parser = _Parser(threads.prog, parents=[threads])
    parser.add_parameters(mode.parameters)
    for name, description in mode.switches.items():
        parser.add_argument(f"--{name}", action="store_true", help=description)
    given = parser.given(words)
    del given["cores"]
    switches = {name: given.pop(name) for name in mode.switches}
    mode.module.run(checked_values(given, mode.parameters), cores, **switches)


def _serve(words: list[str]) -> None:
    require_extra("web", "flask")
    from rnasift.web import serve
    from rnasift.web.options import PARAMETERS

    parser = _Parser("rnasift serve")
    parser.add_argument("--host", default="127.0.0.1", help="Address to listen on (default: %(default)s)")
    parser.add_argument("--port", type=int, default=8000, help="Port to listen on (default: %(default)s)")
    parser.add_parameters(PARAMETERS)
    given = parser.given(words)
    serve(given.pop("host"), given.pop("port"), checked_values(given, PARAMETERS))


class _Parser(argparse.ArgumentParser):
    """It leaves values as text: they are checked as the pipeline's and the library's are."""

    def __init__(self, prog: str, description: str | None = None, **options: Any) -> None:
        super().__init__(prog, description=description, allow_abbrev=False, **options)

    def error(self, message: str) -> NoReturn:
        raise RnasiftError(f"{message}: see {self.prog} --help")

    def add_parameters(self, parameters: Iterable[Parameter]) -> None:
        for each in (each for each in parameters if not each.hidden):
            flag, text = f"--{each.name.replace('_', '-')}", each.description.replace("%", "%%")
            if each.name == "input":
                either = self.add_mutually_exclusive_group(required=True)
                either.add_argument("input", nargs="?", default=argparse.SUPPRESS, metavar="file", help=text)
                either.add_argument(flag, metavar="FILE", help="The same, as the pipeline takes it")
            elif each.kind == "flag":
                self.add_argument(flag, action="store_true", help=text)
            else:
                shown = "{" + ",".join(each.choices) + "}" if each.choices else "FILE" if each.kind == "file" else None
                self.add_argument(flag, metavar=shown, help=text + f" (default: {each.default})" * bool(each.default))

    def given(self, words: list[str]) -> dict[str, Any]:
        arguments, unknown = self.parse_known_args(words)
        if not unknown:
            return vars(arguments)
        if not unknown[0].startswith("-"):
            raise RnasiftError(
                f"unexpected argument {unknown[0]!r}: give one input file, and list several in a sample sheet"
            )
        near = difflib.get_close_matches(unknown[0], [f"--{name.replace('_', '-')}" for name in vars(arguments)], 1)
        raise RnasiftError(
            f"there is no option {unknown[0]}: " + (f"did you mean {near[0]}?" if near else "see --help")
        )
