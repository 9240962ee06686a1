"""The entry point: it turns every ending into an exit status, never a traceback."""

import errno
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from io import TextIOWrapper

from minesweeper_tui.cli.arguments import parse
from minesweeper_tui.cli.streams import notify
from minesweeper_tui.engine.errors import InputError

_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command that the arguments name, and return the exit status."""
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        arguments = parse(sys.argv[1:] if argv is None else argv)
        module, function = arguments.run.split(".")
        run = getattr(import_module(f"minesweeper_tui.cli.{module}"), function)
        status: int = run(arguments) or 0
        sys.stdout.flush()
    except InputError as error:
        notify(str(error))
        return 2
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        # Send standard output nowhere, or Python's flush at exit would fail in the same way.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno in _CLOSED_PIPE:
            return 0
        notify(f"input or output failed: {error.strerror or error}")
        return 1
    except Exception as error:
        if os.environ.get("MINESWEEPER_DEBUG"):
            raise
        notify(f"internal error: {error!r}. MINESWEEPER_DEBUG=1 shows where.")
        return 1
    return status
