"""The menu, and the choice of a new game."""

from collections.abc import Callable
from functools import partial

from minesweeper_tui.deal.options import LEVELS, Level
from minesweeper_tui.learn.series import daily
from minesweeper_tui.ui.model import Model, Screen
from minesweeper_tui.ui.screens import course
from minesweeper_tui.ui.screens.custom import CustomScreen
from minesweeper_tui.ui.screens.exercise import learning_today, open_puzzles
from minesweeper_tui.ui.screens.help import HelpScreen
from minesweeper_tui.ui.screens.history import HistoryScreen
from minesweeper_tui.ui.screens.progress import ProgressScreen
from minesweeper_tui.ui.screens.settings import SettingsScreen, setting
from minesweeper_tui.ui.screens.sharing import CodeScreen
from minesweeper_tui.ui.screens.study import open_study
from minesweeper_tui.ui.screens.widgets import GAP, ChoiceScreen, Item
from minesweeper_tui.wording.game import DEALS, DIFFICULTIES

_ABOUT_LEVELS = {
    "beginner": "A small board: a minute or two.",
    "intermediate": "A larger board, with the mines closer together.",
    "expert": "The big board, with the mines closer still.",
    "1d": "A single row, where a cell has only two neighbours.",
}
_USUAL_DEALS = ("automatic", "fair", "safe")


class MenuScreen(ChoiceScreen):
    """The main menu, which leads to every other screen."""

    title = "Menu"

    def __init__(self) -> None:
        self.daily_turns = 0
        """How far the daily board's level is turned from that of the game."""
        self._today: Item | None = None
        """None until the store has been asked."""

    def settle(self, model: Model) -> None:
        super().settle(model)
        if self._today is None and not model.task:
            self._today = Item("Today", "", partial(self._leave, model, course.open_course))
            # The game that has just ended may be the one to practise on.
            if model.session.game.over:
                course.review_games(model, lambda _: self._plan(model), limit=1)
            else:
                self._plan(model)

    def _plan(self, model: Model) -> None:
        item = course.today_item(model, learning_today(model))
        self._today = item._replace(choose=partial(self._leave, model, course.open_today))

    def _leave(self, model: Model, go: Callable[[Model], None]) -> None:
        """Go where the player may learn something, after which Today is planned anew."""
        self._today = None
        go(model)

    def paste(self, model: Model, text: str) -> None:
        model.open(CodeScreen())
        model.screen.paste(model, text)

    def shortcuts(self, model: Model) -> list[Item]:
        """The menu's own items and the sizes of a new game, whose digits save a step here."""
        return [*self.items(model), *_size_items(model)]

    def items(self, model: Model) -> list[Item]:
        opens = partial(_opener, model)
        return [
            self._today or Item("Today", ""),
            Item("New game", "Choose a size and a difficulty.", opens(NewGameScreen)),
            self._daily_item(model),
            Item(
                "Learn",
                "A course in seven chapters, from the rules to an expert win.",
                partial(self._leave, model, course.open_course),
            ),
            Item(
                "Puzzles",
                "Small boards of pure logic, that get harder as you get better.",
                partial(self._leave, model, open_puzzles),
            ),
            GAP,
            Item(
                "Progress",
                "Your times, why you lose, and what to practise.",
                partial(self._leave, model, lambda _: model.open(ProgressScreen(model))),
            ),
            Item(
                "History",
                "Watch any of your games again, or play on.",
                opens(HistoryScreen, model),
            ),
            Item(
                "Study",
                "Stuck in another Minesweeper? Drop a screenshot, or type the board.",
                partial(open_study, model),
            ),
            GAP,
            Item("Settings", "The look, the rules and the keys.", opens(SettingsScreen)),
            Item(
                "Help",
                "The rules and the keys.",
                lambda: model.open(HelpScreen(model, model.screens[0])),
            ),
        ]

    def _daily_item(self, model: Model) -> Item:
        named, current = list(LEVELS.values()), model.session.options.level
        place = named.index(current) if current in named else 0
        place = (place + self.daily_turns) % (len(named) + 1)
        level = named[place] if place < len(named) else None

        def turn(step: int) -> None:
            self.daily_turns += step

        def play() -> None:
            if level is None:
                open_puzzles(model, daily(model.today))
            else:
                course.play_daily(model, level)

        about = "Today's board, the same for everyone. Left and right choose a size, or the puzzle."
        shown = level.title if level else "Puzzle"
        return Item("Daily board", about, play, f"< {shown} >", turn, "6")


class NewGameScreen(ChoiceScreen):
    """The screen on which the size, difficulty and deal of the next game are chosen."""

    title = "New game"
    shows_shortcuts = True

    def items(self, model: Model) -> list[Item]:
        settings = model.settings
        return [
            *_size_items(model),
            Item("A friend's board", "Paste its share code.", _opener(model, CodeScreen)),
            GAP,
            setting(model, "difficulty", "Difficulty", DIFFICULTIES[settings.difficulty]),
            setting(model, "deal", "Deal", DEALS[settings.deal], _USUAL_DEALS),
        ]


def _size_items(model: Model) -> list[Item]:
    """A row for each level and one for a custom size, with the digits as shortcuts."""

    def start(level: Level) -> None:
        model.begin(model.new_session(level))

    kept = " Your game stays in the History." if model.session.worth_keeping else ""
    items = [
        Item(
            level.title,
            _ABOUT_LEVELS[name] + kept,
            partial(start, level),
            f"{level.grid}, {level.mines} mines",
        )
        for name, level in LEVELS.items()
    ]
    custom = _opener(model, CustomScreen, model.session.options.level, start)
    items.append(Item("Custom size", "Any size up to 1000x1000.", custom))
    return [item._replace(shortcut=str(number)) for number, item in enumerate(items, 1)]


def _opener(model: Model, screen: Callable[..., Screen], *arguments: object) -> Callable[[], None]:
    """An action that makes this screen and opens it."""
    return lambda: model.open(screen(*arguments))
