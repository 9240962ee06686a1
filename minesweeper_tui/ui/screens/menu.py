"""The menu: new games, their rules, and the way to the other screens."""

from collections.abc import Callable
from functools import partial

from minesweeper_tui.deal.daily import daily_options
from minesweeper_tui.deal.options import LEVELS, Level
from minesweeper_tui.ui.model import Model, Screen
from minesweeper_tui.ui.screens.choices import GAP, ChoiceScreen, Item
from minesweeper_tui.ui.screens.custom import CustomScreen
from minesweeper_tui.ui.screens.help import HelpScreen
from minesweeper_tui.ui.screens.history import open_history
from minesweeper_tui.ui.screens.settings import SettingsScreen, setting
from minesweeper_tui.ui.screens.share import ShareScreen
from minesweeper_tui.ui.screens.statistics import StatisticsScreen
from minesweeper_tui.ui.screens.watch import WatchScreen
from minesweeper_tui.wording.game import DEALS, WIN_RULES

_DAILY = "Today's no-guess board, the same for everyone."
_SHARE = "Copy this board's code, or paste a friend's."
_HISTORY = "Every game: watch it with a review, or play on."
_WATCH = "It plays a board of this size, and gives its reasons."


class MenuScreen(ChoiceScreen):
    title = "Menu"

    def __init__(self) -> None:
        super().__init__()
        self.daily_turns = 0
        """How far the daily board's level is turned from that of the game."""

    def paste(self, model: Model, text: str) -> None:
        model.open(ShareScreen(model))
        model.screen.paste(model, text)

    def items(self, model: Model) -> list[Item]:
        settings, level = model.settings, model.session.options.level
        kept = " This one stays in the history." if model.session.in_progress else ""
        named = list(LEVELS.values())
        place = named.index(level) if level in named else 0
        daily = named[(place + self.daily_turns) % len(named)]

        def turn_daily(step: int) -> None:
            self.daily_turns += step

        def start(level: Level) -> None:
            model.begin(model.new_session(level))

        def opens(screen: Callable[..., Screen], *arguments: object) -> Callable[[], None]:
            return lambda: model.open(screen(*arguments))

        new, turned = f"Start a new game.{kept}", f"< {daily.name} >"
        boards = [
            *(Item(e.title, new, partial(start, e), f"{e.grid}, {e.mines} mines") for e in named),
            Item("Custom size", "Any size up to 1000x1000.", opens(CustomScreen, level, start)),
            Item("Daily board", _DAILY, partial(_daily, model, daily), turned, turn_daily),
            Item("Share code", _SHARE, opens(ShareScreen, model)),
        ]
        return [
            Item("Back to the game", "The clock is stopped while you are here.", model.close),
            GAP,
            *(item._replace(shortcut=str(number)) for number, item in enumerate(boards, 1)),
            GAP,
            setting(model, "deal", "Deal", DEALS[settings.deal]),
            setting(model, "win", "Win by", WIN_RULES[settings.win]),
            GAP,
            Item("History", _HISTORY, partial(open_history, model)),
            Item("Statistics", "Win rates, streaks and times.", partial(_statistics, model)),
            Item("Watch the solver", _WATCH, opens(WatchScreen, model, level)),
            Item("Settings", "Theme, cursor, marks and keys.", opens(SettingsScreen)),
            Item("Help", "The rules and the keys.", opens(HelpScreen)),
        ]


def _daily(model: Model, level: Level) -> None:
    options = daily_options(level, model.today, model.settings.win)
    model.query(lambda archive: archive.daily(options), model.begin)


def _statistics(model: Model) -> None:
    model.query(
        lambda archive: archive.statistics(model.today),
        lambda found: model.open(StatisticsScreen(found)),
    )
