"""`minesweeper generate`: print new boards."""

from argparse import Namespace

from minesweeper_tui.cli.board_options import read_options
from minesweeper_tui.cli.streams import Progress, notify, write_output
from minesweeper_tui.deal.deals import first_deal
from minesweeper_tui.deal.options import Deal, Options
from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.formats import catalogue
from minesweeper_tui.formats.contents import Contents
from minesweeper_tui.wording.game import fallback_notice


def run(arguments: Namespace) -> int:
    options = read_options(arguments, Options())
    row = catalogue.FORMATS[arguments.format]
    if row.no_series and arguments.count > 1:
        raise InputError(row.no_series)
    for number in range(arguments.count):
        data = catalogue.write(Contents(_layout(options.numbered(number))), arguments.format)
        write_output(row.gap + data if number else data, row.no_terminal)
    return 0


def _layout(options: Options) -> Layout:
    asked = options.deal_asked
    if asked is None:
        assert options.layout is not None
        return options.layout.starting_at(options.start)
    first = options.start or options.level.grid.centre
    layout, deal = first_deal(options.level, asked, first, options.seed, Progress("Dealing").report)
    if asked is Deal.NO_GUESS and deal is not asked:
        # A printed layout cannot move its mines, so the promise of `fair` does not come with it.
        notify(fallback_notice(asked, Deal.OPENING))
    return layout.starting_if_safe(options.start if deal is Deal.RANDOM else first)
