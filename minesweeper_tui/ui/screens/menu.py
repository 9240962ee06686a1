"""The menu: new games, their rules, and the way to the other screens."""

from functools import partial

from minesweeper_tui.deal.daily import daily_options
from minesweeper_tui.deal.options import LEVELS, Level
from minesweeper_tui.ui.model import Model
from minesweeper_tui.ui.screens.choices import GAP, ChoiceScreen, Item
from minesweeper_tui.ui.screens.custom import CustomScreen
from minesweeper_tui.ui.screens.help import HelpScreen
from minesweeper_tui.ui.screens.history import open_history
from minesweeper_tui.ui.screens.settings import SettingsScreen, setting
from minesweeper_tui.ui.screens.share import ShareScreen
from minesweeper_tui.ui.screens.statistics import StatisticsScreen
from minesweeper_tui.ui.screens.watch import WatchScreen
from minesweeper_tui.wording.game import DEALS, WIN_RULES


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
        daily = named[
            ((named.index(level) if level in named else 0) + self.daily_turns) % len(named)
        ]

        def turn_daily(step: int) -> None:
            self.daily_turns += step

        def start(level: Level) -> None:
            model.begin(model.new_session(level))

        levels = [
            Item(
                each.title,
                f"Start a new game.{kept}",
                partial(start, each),
                f"{each.grid}, {each.mines} mines",
                shortcut=str(number),
            )
            for number, each in enumerate(named, 1)
        ]
        return [
            Item("Back to the game", "The clock is stopped while you are here.", model.close),
            GAP,
            *levels,
            Item(
                "Custom size",
                "Any size up to 1000x1000.",
                lambda: model.open(CustomScreen(level, start)),
                shortcut="5",
            ),
            Item(
                "Daily board",
                "Today's no-guess board, the same for everyone.",
                partial(_daily, model, daily),
                f"< {daily.name} >",
                turn_daily,
                shortcut="6",
            ),
            Item(
                "Share code",
                "Copy this board's code, or paste a friend's.",
                lambda: model.open(ShareScreen(model)),
                shortcut="7",
            ),
            GAP,
            setting(model, "deal", "Deal", DEALS[settings.deal]),
            setting(model, "win", "Win by", WIN_RULES[settings.win]),
            GAP,
            Item(
                "History",
                "Every game: watch it with a review, or play on.",
                partial(open_history, model),
            ),
            Item("Statistics", "Win rates, streaks and times.", partial(_statistics, model)),
            Item(
                "Watch the solver",
                "It plays a board of this size, and gives its reasons.",
                lambda: model.open(WatchScreen(model, level)),
            ),
            Item(
                "Settings", "Theme, cursor, marks and keys.", lambda: model.open(SettingsScreen())
            ),
            Item("Help", "The rules and the keys.", lambda: model.open(HelpScreen())),
        ]


def _daily(model: Model, level: Level) -> None:
    options = daily_options(level, model.today, model.settings.win)
    model.query(lambda archive: archive.daily(options), model.begin)


def _statistics(model: Model) -> None:
    today = model.today
    model.query(
        lambda archive: archive.statistics(today), lambda found: model.open(StatisticsScreen(found))
    )
