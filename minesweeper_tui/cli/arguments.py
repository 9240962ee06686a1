"""The commands and their options."""

import argparse
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date
from itertools import pairwise
from typing import NoReturn

from minesweeper_tui import __version__
from minesweeper_tui.deal.options import LEVELS, Deal, Difficulty, day_of
from minesweeper_tui.engine.errors import InputError, quoted
from minesweeper_tui.engine.game import Outcome, WinRule
from minesweeper_tui.terminal.clock import today
from minesweeper_tui.ui.themes import THEMES

SIZE = ("width", "height", "mines")
BOARD_OPTIONS = ("level", *SIZE, "deal", "difficulty", "win", "seed", "start", "board", "daily")
_INTRODUCTION = """\
Minesweeper for the terminal. Arrows move, Space reveals, f flags, ? helps.

  minesweeper                  play, or go on with your last game
  minesweeper --level expert   play a larger board
  minesweeper learn            take the course, from the rules up
  minesweeper study shot.png   get help with a screenshot of another Minesweeper"""


class _Parser(argparse.ArgumentParser):
    """An argument parser whose complaints are `InputError`s, so that each takes one line."""

    def __init__(self, argv: Sequence[str], prog: str, description: str, epilog: str = "") -> None:
        super().__init__(
            prog,
            # The options are listed below it, so the usage of the game need not repeat them.
            usage="%(prog)s [OPTIONS]\n       %(prog)s COMMAND ..." if epilog else None,
            description=description,
            epilog=epilog,
            # An abbreviation that works today could clash with an option of a later version.
            allow_abbrev=False,
            # The help is laid out for 80 columns, whatever the window.
            formatter_class=lambda prog: argparse.RawDescriptionHelpFormatter(prog, width=80),
        )
        # From Python 3.14 on, argparse colours the help. It heeds NO_COLOR by itself.
        self.color = "--no-color" not in argv

    add = argparse.ArgumentParser.add_argument

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def parse(argv: Sequence[str]) -> argparse.Namespace:
    """Return the options, with the module and function of the command in `run`."""
    command, options = _split(argv)
    if command == "help":
        command, options = _split([*options, "--help"])
    if command not in _COMMANDS:
        if options and not options[0].startswith("-"):
            raise InputError(f"{quoted(options[0])} is no command; minesweeper help lists them")
        return _game_parser(argv).parse_args(options, argparse.Namespace(run="launch.launch"))
    about, add_options, run = _COMMANDS[command]
    parser = _Parser(argv, f"minesweeper {command}", f"{about[0].upper()}{about[1:]}.")
    add_options(parser)
    return parser.parse_args(options, argparse.Namespace(run=run))


def _split(argv: Sequence[str]) -> tuple[str, list[str]]:
    """The command, wherever it stands among the options, and the rest. With none, it is `play`."""
    for at, (before, word) in enumerate(pairwise(["", *argv])):
        # A file may have a command's name.
        if word in ("play", "help", *_COMMANDS) and before not in ("--board", "--race"):
            return word, [*argv[:at], *argv[at + 1 :]]
    return "play", list(argv)


def given(arguments: argparse.Namespace, *names: str) -> list[str]:
    """Those of the named options that are on the command line."""
    return [name for name in names if getattr(arguments, name) is not None]


def refuse(arguments: argparse.Namespace, why: str, *names: str, but: str = "") -> None:
    """Refuse any of the named options `but` one. `why` has a place, `{}`, for the option."""
    for name in given(arguments, *names):
        if name != but:
            raise InputError(why.format(f"--{name}"))


def _game_parser(argv: Sequence[str]) -> _Parser:
    """The parser of `minesweeper` with no command, whose help lists the commands too."""
    commands = "".join(f"\n  {name:10}{about}" for name, (about, *_) in _COMMANDS.items())
    epilog = f"commands (minesweeper help COMMAND tells more):{commands}"
    parser = _Parser(argv, "minesweeper", _INTRODUCTION, epilog)
    parser.add("--version", action="version", version=f"minesweeper {__version__}")
    _line_options(parser)
    _switch(parser, "--resume", "go on with your unfinished game")
    _switch(parser, "--quick", "Tab finds moves, and flags open cells")
    parser.add("--race", metavar="GAME|FILE", help="race a game from the history, or a replay")
    _look_options(parser)
    _board_options(parser)
    return parser


def _line_options(parser: _Parser) -> None:
    _switch(parser, "--plain", "line mode: type moves such as 3 5, or f 3 5")
    _switch(parser, "--brief", "line mode by ear: say only what a move changed")


def _look_options(parser: _Parser) -> None:
    _switch(parser, "--no-color", "no colour; NO_COLOR does the same")
    parser.add("--theme", metavar="NAME", help=", ".join(THEMES))


def _screen_options(parser: _Parser) -> None:
    """Add the options of a command that opens a screen over the game, and unset the game's."""
    _look_options(parser)
    parser.set_defaults(
        **dict.fromkeys((*BOARD_OPTIONS, "race", "quick", "resume", "plain", "brief"))
    )


def _board_options(parser: _Parser) -> None:
    add = parser.add_argument_group("board options").add_argument
    add("--level", choices=list(LEVELS), type=str.lower)
    add("--width", type=int, metavar="W", help="columns, 1 to 1000")
    add("--height", type=int, metavar="H", help="rows, 1 to 1000")
    add("--mines", type=int, metavar="N", help="fewer than width x height")
    add("--deal", choices=list(map(str, Deal)), help="how the mines are laid")
    grades = [difficulty.value for difficulty in Difficulty]
    add("--difficulty", choices=grades, type=str.lower, help="how much thought it takes")
    add("--win", choices=list(map(str, WinRule)), help="clear the board, or flag the mines")
    add("--seed", type=int, metavar="N", help="the same seed and first cell give the same board")
    add("--start", metavar="X,Y", help="make the first reveal here")
    add("--board", metavar="FILE|CODE", help="play a file, a share code or a game's board")
    _daily_option(add, "daily")


def _daily_option(add: Callable[..., object], dest: str) -> None:
    about = "the same for everyone: today's, or that of YYYY-MM-DD"
    add("--daily", dest=dest, nargs="?", const=today(), type=_day, metavar="DATE", help=about)


def _day(text: str) -> int:
    with suppress(ValueError):
        if (day := day_of(date.fromisoformat(text))) >= 0:
            return day
    raise argparse.ArgumentTypeError(f"must be a date YYYY-MM-DD from 1970 on, not {quoted(text)}")


def _positive(text: str) -> int:
    if not (text.isdecimal() and len(text) < 16 and int(text) > 0):
        raise argparse.ArgumentTypeError(f"must be a whole number from 1 up, not {quoted(text)}")
    return int(text)


def _switch(parser: argparse._ActionsContainer, name: str, about: str) -> None:
    parser.add_argument(name, action="store_true", help=about)


def _json_option(parser: argparse._ActionsContainer) -> None:
    _switch(parser, "--json", "print one JSON object")


def _output_options(parser: _Parser, otherwise: str = "") -> None:
    # The game takes no --format, and its first frame must not wait for the formats to load.
    from minesweeper_tui.formats.catalogue import FORMATS

    about = f"default: by the extension of OUT{otherwise}"
    parser.add("--format", choices=list(FORMATS), type=str.lower, help=about)
    parser.add("-o", "--output", metavar="OUT", help="write this file, not standard output")
    _switch(parser, "--force", "overwrite OUT if it exists")


def _learn(parser: _Parser) -> None:
    parser.add("pattern", nargs="?", metavar="CHAPTER|PATTERN", help="such as inside or 1-2-1")
    _line_options(parser)
    _json_option(parser)
    _screen_options(parser)


def _puzzle(parser: _Parser) -> None:
    add, either = parser.add, parser.add_mutually_exclusive_group()
    add("--level", dest="puzzle_level", type=int, choices=range(1, 11), metavar="N", help="1 to 10")
    add("--seed", dest="puzzle_seed", type=int, metavar="S", help="the same puzzle everywhere")
    _daily_option(add, "puzzle_day")
    add("--count", type=_positive, metavar="K", help="how many to print")
    _switch(either, "--print", "print a sheet, with an answer key")
    _json_option(either)
    _line_options(parser)
    _screen_options(parser)


def _position_options(parser: _Parser) -> None:
    add = parser.add_mutually_exclusive_group().add_argument
    add("--mines", dest="total", type=int, metavar="N", help="the total, flagged ones included")
    about = "the unflagged mines here, if the rest of the board is finished"
    add("--left", type=_positive, metavar="N", help=about)
    about = "a piece of a larger board: all, none, or any of top,bottom,left,right"
    parser.add("--cut", metavar="SIDES", help=about)


def _study(parser: _Parser) -> None:
    about = "a screenshot, a position or a game; default: the position last studied"
    parser.add("source", nargs="?", metavar="GAME|FILE|CODE", help=about)
    _position_options(parser)
    parser.add("--plain", "--brief", action="store_true", help="none: by ear, use analyze")
    _screen_options(parser)


def _analyze(parser: _Parser) -> None:
    about = "a screenshot, a position, a game's number or last; - for standard input"
    parser.add("file", metavar="GAME|FILE|CODE", help=about)
    _position_options(parser)
    _switch(parser, "--explain", "give the steps that lead to one safe cell")
    _switch(parser, "--brief", "by ear: leave out the board")
    _json_option(parser)
    _switch(parser, "--stream", "answer many positions, a JSON line each")


def _generate(parser: _Parser) -> None:
    parser.add("--count", type=_positive, default=1, metavar="N", help="how many boards")
    parser.add("--pattern", metavar="NAME", help="print practice positions of this pattern")
    _output_options(parser, ", or text")
    _board_options(parser)


def _autoplay(parser: _Parser) -> None:
    parser.add("--games", type=_positive, default=100, metavar="N", help="default: 100")
    parser.add("--jobs", type=_positive, default=1, metavar="N", help="processes to use")
    _json_option(parser)
    _board_options(parser)


def _stats(parser: _Parser) -> None:
    either = parser.add_mutually_exclusive_group()
    _json_option(either)
    _switch(either, "--brief", "by ear: sentences, with no tables or charts")


def _history(parser: _Parser) -> None:
    either = parser.add_mutually_exclusive_group()
    parser.add("--level", metavar="NAME", help="only this level, or a size such as 20x20/60")
    outcomes = list(map(str, Outcome))
    parser.add("--outcome", choices=outcomes, type=str.lower, help="only games that ended so")
    parser.add("--player", metavar="NAME", help="only the imported games of this player")
    orders = ("newest", "oldest", "time", "3bv", "speed", "efficiency")
    parser.add(
        "--sort", choices=orders, type=str.lower, help="default: newest; else the best first"
    )
    parser.add("--count", type=_positive, metavar="N", help="default: 20, or all for JSON and CSV")
    _json_option(either)
    _switch(either, "--csv", "print a table for a spreadsheet")
    _switch(either, "--brief", "by ear: one sentence a game")
    either.add_argument("--delete", metavar="GAME", help="delete a game, after a question")
    _switch(either, "--clear", "delete every game, after a question")
    _switch(parser, "--yes", "answer that question with yes")


def _replay(parser: _Parser) -> None:
    about = "a number from the history, last, or a file"
    parser.add("game", nargs="?", default="last", metavar="GAME|FILE", help=about)
    parser.add("--plain", "--brief", action="store_true", help="by ear: print the review as text")
    _json_option(parser)
    _screen_options(parser)


def _export(parser: _Parser) -> None:
    about = "a number from the history, last, a file or a code"
    parser.add("source", metavar="GAME|FILE|CODE", help=about)
    _output_options(parser)
    parser.add(
        "--mines", type=int, metavar="N", help="the total, for a position that does not give it"
    )


def _backup(parser: _Parser) -> None:
    parser.add("file", metavar="FILE", help="the file to write")
    _switch(parser, "--force", "overwrite FILE if it exists")


def _import(parser: _Parser) -> None:
    parser.add(
        "paths", nargs="+", metavar="PATH", help="a replay, a folder of replays, or a backup"
    )
    parser.add("--player", metavar="NAME", help="take only the replays of this player")
    _switch(parser, "--mine", "the replays are yours, and count in your records")


_COMMANDS = {
    "learn": ("take the course, from the rules to an expert win", _learn, "learn.learn"),
    "puzzle": ("solve small boards of pure logic", _puzzle, "learn.puzzles"),
    "study": ("edit a screenshot or a position, with its odds", _study, "analyze.study"),
    "analyze": (
        "find the safe cells of a position, and say why",
        _analyze,
        "analyze.analyze_position",
    ),
    "generate": ("print new boards", _generate, "generate.generate"),
    "autoplay": ("let the solver play, and count its wins", _autoplay, "generate.autoplay"),
    "stats": ("print your Progress: wins, streaks and times", _stats, "records.stats"),
    "history": ("list the latest games", _history, "records.history"),
    "replay": ("watch a game again, with a review", _replay, "replay.replay"),
    "export": ("write a game, a file or a code in another format", _export, "transfer.export"),
    "backup": ("write all your games and progress to one file", _backup, "transfer.backup"),
    "import": ("add replays from other programs, or a backup", _import, "transfer.import_files"),
}
"""What each command does, what adds its options, and what runs it, which is loaded late."""
