"""`minesweeper generate`: print new boards."""

from argparse import Namespace

from minesweeper_tui.cli.board_options import BOARD_OPTIONS, given, read_options
from minesweeper_tui.cli.streams import ProgressLine, notify, write_output
from minesweeper_tui.deal.deals import first_deal
from minesweeper_tui.deal.grades import grade
from minesweeper_tui.deal.options import Deal, Options
from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.engine.placement import seeded
from minesweeper_tui.formats import catalogue
from minesweeper_tui.formats.contents import Contents
from minesweeper_tui.learn.course import lesson_named
from minesweeper_tui.learn.drills import BARE_DRILLS, drill_where
from minesweeper_tui.wording.game import fallback_notice, grade_notice


def run(arguments: Namespace) -> int:
    options = read_options(arguments, Options())
    if arguments.pattern is not None:
        _print_drills(arguments, options)
        return 0
    row = catalogue.FORMATS[arguments.format]
    if row.no_series and arguments.count > 1:
        raise InputError(row.no_series)
    notice = ""
    for number in range(arguments.count):
        contents = Contents(_layout(options.numbered(number)))
        data = catalogue.write(contents, arguments.format)
        write_output(row.gap + data if number else data, row.no_terminal)
        notice = notice or catalogue.loss_notice(contents, arguments.format)
    if notice:
        notify(notice)
    return 0


def _print_drills(arguments: Namespace, options: Options) -> None:
    """Print drills, none of them twice. As in a training, the first few are bare."""
    lesson = lesson_named(arguments.pattern)
    if clash := [name for name in given(arguments, *BOARD_OPTIONS) if name != "seed"]:
        raise InputError(f"a drill has its own small board, so --pattern takes no --{clash[0]}")
    if arguments.format not in ("text", "position"):
        raise InputError(f"drills are printed as positions, not as {arguments.format}")
    printed: set[bytes] = set()
    for number in range(arguments.count):
        rng = seeded(options.numbered(number).seed)
        position, _, _ = drill_where(
            lambda each: each.position.glyphs not in printed, lesson, rng, bare=number < BARE_DRILLS
        )
        printed.add(position.glyphs)
        data = catalogue.write(Contents(position=position), "position")
        write_output(b"\n" + data if number else data, "")


def _layout(options: Options) -> Layout:
    """Deal one layout, and give notice if it is not of the kind asked for."""
    asked = options.deal_asked
    if asked is None:
        assert options.layout is not None
        return options.layout.starting_at(options.start)
    first = options.start or options.level.grid.centre
    report = ProgressLine("Dealing").report
    layout, deal, _ = first_deal(options, first, report)
    if (
        options.difficulty
        and deal is asked
        and (notice := grade_notice(options.difficulty, grade(layout, first)))
    ):
        notify(notice)
    if asked is Deal.NO_GUESS and deal is not asked:
        # A printed layout cannot move its mines, so the promise of `fair` does not come with it.
        notify(fallback_notice(asked, Deal.OPENING))
    return layout.starting_if_safe(options.start if deal is Deal.RANDOM else first)
