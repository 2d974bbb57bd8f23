"""The `demon` command. Each module adds its commands, and imports what they need only on use."""

import io
import os
import re
import sys
from collections.abc import Sequence
from importlib.metadata import version

from ..wording import printable
from . import authoring, hosts, many_deals, one_deal, teaching
from .declaring import INTERRUPTED, Command, Parser, UsageError

_JUPYTER_SETTING = re.compile(r"--(\w+\.\w+=|(allow-root|debug)$)")


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a pipe in a code page that has no suit symbols.
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        status = _run(sys.argv[1:] if arguments is None else arguments)
        sys.stdout.flush()
        return status
    except UsageError as error:
        return _fail(str(error), 2)
    except BrokenPipeError:
        # The reader has gone, as after `| head`. Python would complain again when it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error), 1)
    except ValueError as error:
        return _fail(str(error), 1)
    except KeyboardInterrupt:
        return _fail("Interrupted", INTERRUPTED)


def build_parser() -> Parser:
    parser = Parser(
        prog="demon",
        description="Play, solve and teach Demon (Canfield). To play: demon lab",
        epilog="For one command's options: demon COMMAND --help",
    )
    parser.add_argument("--version", action="version", version=f"demon {version('demon-widget')}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", dest="command")
    for module in (hosts, one_deal, many_deals, teaching, authoring):
        for name, run, options in (c for c in vars(module).values() if isinstance(c, Command)):
            about = run.__doc__ or ""
            summary = about.partition("\n")[0]
            own = commands.add_parser(name, help=summary, description=about, allow_abbrev=False)
            own.set_defaults(run=run)
            for add in options:
                add(own)
    return parser


def _run(arguments: Sequence[str]) -> int:
    parser = build_parser()
    options, others = parser.parse_known_args(arguments)
    if options.command == "lab":
        options.jupyter_options = list(filter(_JUPYTER_SETTING.match, others))
        others = [other for other in others if other not in options.jupyter_options]
    if others:
        parser.error(f"unrecognised arguments: {' '.join(others)}")
    if options.command is None:
        parser.print_help()
        return 0
    return options.run(options) or 0


def _fail(message: str, status: int) -> int:
    print(f"demon: {printable(message)}", file=sys.stderr)
    return status
