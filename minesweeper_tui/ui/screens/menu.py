"""The menu: new games, their rules, and the way to the other screens."""

from collections.abc import Callable
from functools import partial

from minesweeper_tui.engine.game import WinRule
from minesweeper_tui.play.options import LEVELS, Deal, Level
from minesweeper_tui.play.session import Session
from minesweeper_tui.play.words import DEALS, WIN_RULES
from minesweeper_tui.ui.model import Model
from minesweeper_tui.ui.screens.choices import GAP, ChoiceScreen, Item, setting
from minesweeper_tui.ui.screens.custom import CustomScreen
from minesweeper_tui.ui.screens.help import HelpScreen
from minesweeper_tui.ui.screens.watch import WatchScreen


class MenuScreen(ChoiceScreen):
    title = "Menu"

    def __init__(self, model: Model, begin: Callable[[Model, Session], None]) -> None:
        super().__init__()
        self._begin = begin
        self.options = model.session.options

    def items(self, model: Model) -> list[Item]:
        options, start = self.options, partial(self._start, model)
        levels = [
            Item(
                level.title,
                "Start a new game.",
                partial(start, level),
                f"{level.grid}, {level.mines} mines",
                shortcut=str(number),
            )
            for number, level in enumerate(LEVELS.values(), 1)
        ]
        return [
            Item("Back to the game", "The clock is stopped while you are here.", model.close),
            GAP,
            *levels,
            Item(
                "Custom size",
                "Any size up to 1000x1000.",
                lambda: model.open(CustomScreen(options.level, start)),
                shortcut="5",
            ),
            GAP,
            setting("Deal", DEALS[options.deal], list(DEALS), options.deal, self._keep_deal),
            setting("Win by", WIN_RULES[options.win], list(WinRule), options.win, self._keep_win),
            GAP,
            Item(
                "Watch the solver",
                "It plays a board of this size, and gives its reasons.",
                partial(self._watch, model),
            ),
            Item("Help", "The rules and the keys.", lambda: model.open(HelpScreen())),
        ]

    def _keep_deal(self, deal: Deal | None) -> None:
        self.options = self.options._replace(deal=deal)

    def _keep_win(self, win: WinRule) -> None:
        self.options = self.options._replace(win=win)

    def _watch(self, model: Model) -> None:
        model.open(WatchScreen(model, self.options))

    def _start(self, model: Model, level: Level) -> None:
        self._begin(model, Session(self.options.fresh(level, model.next_seed())))
