"""The state of the interface, and what a screen is."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypeVar

from minesweeper_tui.deal.options import Deal, Level, Options, Report
from minesweeper_tui.engine.layout import seeded
from minesweeper_tui.play.session import Session
from minesweeper_tui.storage.store import Store
from minesweeper_tui.ui.chrome import KeyHint
from minesweeper_tui.ui.events import Click, Drag, Input, Release, Wheel
from minesweeper_tui.ui.frame import Frame
from minesweeper_tui.ui.keys import Command, Keymap
from minesweeper_tui.ui.settings import Settings

if TYPE_CHECKING:
    from random import Random

T = TypeVar("T")

_NOTICE_SECONDS = 5
"""A fast player's next key must not wipe a notice before it can be read."""


def _always(screen: object) -> bool:
    return True


class Binding(NamedTuple):
    """What a key does on a screen, and how Help and the key line speak of it."""

    run: Callable[[Any, "Model"], object] | None
    """Called with the screen. None for a key that is taken elsewhere, and only named here."""
    help: str = ""
    short: str | Callable[[Any], str] = ""
    """Its word on the key line."""
    when: Callable[[Any], bool] = _always
    """Whether it works now. If not, it is off the key line too."""
    shown: Callable[[Any], bool] = _always
    """Whether it has a place on the key line now."""
    more: bool = False
    """Whether Help keeps it for its second page."""

    def word(self, screen: "Screen") -> str:
        """Return its word on the key line as things stand, if it has one."""
        if not (self.when(screen) and self.shown(screen)):
            return ""
        return self.short if isinstance(self.short, str) else self.short(screen)


KeyTable = Mapping[Command | str, Binding]
"""Bindings by command, or by the name of a key that cannot be rebound, such as `+`."""

BACK_KEY = Binding(lambda _, model: model.close(), "back", "back")
HELP_KEY = Binding(None, short="help")
QUIT_KEY = Binding(None, "quit", "quit")


def _hints(words: Iterable[tuple[Command | str, str]]) -> list[KeyHint]:
    """Return a hint for each key that has words. Keys with the same words share one."""
    keys: dict[str, list[Command | str]] = {}
    for key, label in words:
        keys.setdefault(label, []).append(key)
    return [(tuple(sharing), label) for label, sharing in keys.items() if label]


class Screen:
    """One screen of the interface. It overrides the events that it cares about."""

    shows_board = False
    """Whether it shows the game's board, since only then does the clock run."""

    KEYS: ClassVar[KeyTable] = {Command.MENU: BACK_KEY, Command.QUIT: QUIT_KEY}
    """What each key does, in the order of the key line and of Help."""
    note = ""
    """What it says of the last key, such as why that did nothing."""
    wants_mouse = True
    """Whether it takes the mouse, with which the player then cannot select text."""

    def view(self, model: "Model", frame: Frame) -> None:
        """Draw the screen, and change nothing."""
        raise NotImplementedError

    def key_line(self, model: "Model") -> Sequence[KeyHint]:
        """The hints of the bottom row, which can be clicked, from least to most important."""
        return _hints((key, each.word(self)) for key, each in self.KEYS.items() if each.short)

    def help_keys(self, model: "Model", *, more: bool = False) -> Sequence[KeyHint]:
        """The keys on Help's first page, eight at most; or `more`, those on its second."""
        return _hints((key, each.help) for key, each in self.KEYS.items() if each.more == more)

    def key(self, model: "Model", name: str) -> bool:
        """Take a key before the key table does, and say so."""
        return False

    def command(self, model: "Model", command: Command | str) -> None:
        binding = self.KEYS.get(command)
        if binding and binding.run and binding.when(self):
            binding.run(self, model)

    def click(self, model: "Model", click: Click) -> None:
        pass

    def drag(self, model: "Model", drag: Drag) -> None:
        pass

    def release(self, model: "Model", release: Release) -> None:
        pass

    def wheel(self, model: "Model", wheel: Wheel) -> None:
        pass

    def paste(self, model: "Model", text: str) -> None:
        pass

    def holds_back_quit(self, model: "Model") -> bool:
        """Ask the player first, if quitting would lose something, and say so."""
        return False

    def refused(self, why: str) -> None:
        """The task in hand was cancelled, or what the player asked for cannot be done."""
        self.note = why

    def next_change(self, model: "Model") -> float | None:
        """Seconds until the screen changes by itself, apart from the game's clock."""
        return None

    def settle(self, model: "Model") -> None:
        """Called after every event, to keep up with the window, the cursor and the time."""


class Task:
    """Work that may be slow. The loop runs it aside, and sends its result back as an event."""

    def __init__(
        self, label: str, work: Callable[[Report], Any], then: Callable[[Any], object]
    ) -> None:
        self.label = label
        self.work = work
        self.then = then
        self.progress: float | None = None
        """None until the task has proved slow."""


class Question(NamedTuple):
    """A yes-or-no question, and what a yes does. Any other key or a click is a no."""

    text: str
    then: Callable[[], object]
    again: Command | None = None
    """The command that raised the question, if repeating it is a yes too."""


class Model:
    """All that the view draws from, and the effects that the loop is to carry out."""

    def __init__(self, session: Session, settings: Settings, seed: int, store: Store) -> None:
        self.session = session
        self.settings = settings
        self.store = store
        """The stored games. No view or task may use them."""
        self.set_in_file: Collection[str] = ()
        self.screens: list[Screen] = []
        """A stack, with the game at the bottom. It is empty for a moment when a game begins."""
        self.width = self.height = 0
        self.colours, self.unicode = 256, True
        """What the terminal can show."""
        self.line_gaps = False
        """Whether it leaves a gap between lines, which would stripe a row of half blocks."""
        self.mouse_releases: bool | None = None
        """Whether it reports the release of a button; None until that shows."""
        self.hurried = False
        """Whether the player named no seed, so that a hopeless deal may give up early."""
        self.newcomer = False
        """Whether this is the very first game."""
        self.in_today = False
        """Whether the chapter's game that was begun last is the end of Today."""
        self.opening_note = ""
        """What to say about the game that is about to begin."""
        self.now = 0.0
        self.clicks_from = 0.0
        """A click before this time only brought the focus back."""
        self.today = 0
        self.notices: list[str] = []
        self.noticed = 0.0
        self.question: Question | None = None
        self.backlog: deque[Input] = deque()
        """Input that came while a task was in hand."""

        # The effects: what the loop is to do.
        self.quit = False
        self.task: Task | None = None
        self.clipboard = ""

        self._seed, self._games = seed, 0
        self._keymap = Keymap(settings.keys)

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    @property
    def keymap(self) -> Keymap:
        if self._keymap.bindings is not self.settings.keys:
            self._keymap = Keymap(self.settings.keys)
        return self._keymap

    @property
    def solid_tiles(self) -> bool:
        """Whether tiles are of solid colour, which takes 256 colours and half blocks."""
        return self.colours >= 256 and self.unicode and self.settings.theme != "monochrome"

    def open(self, screen: Screen) -> None:
        self.screens.append(screen)

    def close(self) -> None:
        self.screens.pop()

    def drop_read_notices(self) -> None:
        if self.now > self.noticed + _NOTICE_SECONDS:
            self.notices = []

    def ask(self, question: str, then: Callable[[], object], again: Command | None = None) -> None:
        """Put a yes-or-no question, which the screen on top shows in place of its text."""
        if again:
            how = f"Press {self.keymap.first(again)} again to confirm, any other key to cancel."
        else:
            how = f"Press {self.keymap.first(Command.YES)} for yes, any other key for no."
        self.question = Question(f"{question} {how}", then, again)

    def new_session(self, level: Level) -> Session:
        self._games += 1
        options = Options(
            level, self.settings.deal, self.settings.win, self._seed, hurried=self.hurried
        )
        if options.deal_asked is Deal.NO_GUESS:
            options = options._replace(difficulty=self.settings.difficulty)
        return Session(options.numbered(self._games))

    def random(self) -> "Random":
        self._games += 1
        return seeded(f"{self._seed}/{self._games}")

    def begin(self, session: Session) -> None:
        """Play this game, in place of whatever was on the screen."""
        if session is not self.session:
            self.session.tick(self.now, visible=False)
            self.store.leave(self.session)
            self.newcomer = False
        self.session, self.screens = session, []
        self.store.follow(session)
        if session.deal is not None:
            self.remember({"last_level": session.options.level.size})

    def remember(self, preferences: Mapping[str, str]) -> None:
        for name, value in preferences.items():
            self.store.remember(name, value)

    def run(self, label: str, work: Callable[[Report], T], then: Callable[[T], object]) -> None:
        """Have slow work done aside, and `then` called with its result."""
        self.task = Task(label, work, then)
