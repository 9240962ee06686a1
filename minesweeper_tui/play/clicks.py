"""What a key or a click on a cell means, and what one number gives on its own.

The game, the drills and line mode all ask here.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from minesweeper_tui.engine.game import Action, Game
from minesweeper_tui.engine.grid import find_all, selector
from minesweeper_tui.engine.position import FLAGGED, NUMBERS, UNFLAGGED, UNREVEALED, Position

Button = Literal["left", "middle", "right"]

_ASKED: dict[Button, Action] = {"left": Action.REVEAL, "middle": Action.CHORD, "right": Action.FLAG}
_NUMBERS, _UNFLAGGED = selector(NUMBERS), selector(UNFLAGGED)
_ANY = bytes([0] + [1] * 255)


def action_at(
    game: Game, cell: int, asked: Action, *, question_marks: bool = False, flag_around: bool = True
) -> Action:
    """Return the action that asking to reveal, chord or flag comes to on this cell.

    On a number, a reveal chords, and a flag goes on the neighbours that must be mines.
    The classic prompts have no such `flag_around`.
    """
    if game.position.glyphs[cell] not in NUMBERS:
        return Action.MARK if asked is Action.FLAG and question_marks else asked
    if asked is Action.FLAG:
        return Action.FLAG_AROUND if flag_around else Action.FLAG
    return Action.CHORD


def acts_as(button: Button, game: Game, *, left_flags: bool) -> Button:
    """Return the classic button that this one stands for. The first click always reveals."""
    if left_flags and game.started and button != "middle":
        return "right" if button == "left" else "left"
    return button


def finishes_number(game: Game, cell: int, *, left_flags: bool) -> bool:
    """Tell whether any click here chords, as it does on a satisfied number where left flags."""
    return left_flags and bool(game.targets(Action.CHORD, cell))


def asked_by(button: Button, game: Game, cell: int, *, left_flags: bool) -> Action:
    """Return what a click of one button asks for."""
    if finishes_number(game, cell, left_flags=left_flags):
        return Action.CHORD
    return _ASKED[acts_as(button, game, left_flags=left_flags)]


def settled(number: int, cells: Sequence[int], known: Mapping[int, bool]) -> dict[int, bool]:
    """The one-number rule: return which of a number's covered `cells` it makes mines, or safe.

    Of those that are not `known` yet, it settles all or none.
    """
    unknown = [cell for cell in cells if cell not in known]
    needs = number - sum(known.get(cell, False) for cell in cells)
    return dict.fromkeys(unknown, needs > 0) if needs in (0, len(unknown)) else {}


def single_move(position: Position, cell: int) -> Action | None:
    """Return the chord or the flags that a number gives alone, taking flags at their word."""
    flags = dict.fromkeys(position.around(cell, b"F"), True)
    found = settled(position.number(cell) or 0, position.around(cell, UNREVEALED), flags)
    if not found:
        return None
    return Action.FLAG_AROUND if any(found.values()) else Action.CHORD


def next_single(game: Game) -> tuple[int, Action] | None:
    """Return a number that can flag, or else one that can chord, and what to ask of it."""
    position = game.position
    numbers = [] if game.over else list(find_all(unfinished_numbers(position), 1))
    for asked, action in ((Action.FLAG, Action.FLAG_AROUND), (Action.CHORD, Action.CHORD)):
        for cell in numbers:
            if single_move(position, cell) is action:
                return cell, asked
    return None


def follow_single_numbers(position: Position, known: dict[int, bool]) -> None:
    """Add to the `known` mines and safe cells all that single numbers give, whatever is flagged."""
    numbers = ((position.number(at), at) for at in position.grid.cells())
    clues = [(number, position.around(at, UNREVEALED)) for number, at in numbers if number]
    clues = [(number, cells) for number, cells in clues if cells]
    before = -1
    while len(known) > before:
        before = len(known)
        for number, cells in clues:
            known |= settled(number, cells, known)


def unfinished_numbers(position: Position) -> bytes:
    """Return a byte for each cell: 1 if it is a number beside a covered cell with no flag."""
    grid, glyphs = position.grid, position.glyphs
    beside_covered = grid.count_around(glyphs.translate(_UNFLAGGED)).translate(_ANY)
    both = int.from_bytes(beside_covered) & int.from_bytes(glyphs.translate(_NUMBERS))
    return both.to_bytes(grid.size)


def nearest_actionable(position: Position, cursor: int) -> int | None:
    """The nearest other number that can flag or chord; the cursor's own if it is the only one."""
    grid, (x, y) = position.grid, position.grid.xy(cursor)

    def distance(cell: int) -> tuple[bool, int]:
        row, column = divmod(cell, grid.stride)
        return cell == cursor, (column - x) ** 2 + (row - y) ** 2

    for cell in sorted(find_all(unfinished_numbers(position), 1), key=distance):
        if single_move(position, cell):
            return cell
    return None


def satisfied_by(position: Position, toggled: Iterable[int]) -> list[int]:
    """The numbers that can chord, now that these flags have been placed."""
    flags = (cell for cell in toggled if position.glyphs[cell] == FLAGGED)
    numbers = dict.fromkeys(near for flag in flags for near in position.around(flag, NUMBERS))
    return [cell for cell in numbers if single_move(position, cell) is Action.CHORD]


class Gesture(NamedTuple):
    """The click that one or more mouse events add up to. Off the board its cell is None."""

    action: Action
    cell: int | None


class Buttons:
    """The buttons of classic Minesweeper, as a state machine from events to clicks.

    Events have RAWVF's names. `lc` and `lr` press and release the left button, `rc` and `rr` the
    right, `mc` and `mr` the middle. `sc` is a left press with Shift, `cc` presses left and right
    at once, `pf` is a flag from before the start, and `mt` switches question marks on or off.

    - Releasing the left button reveals, and pressing the right one flags.
    - With both down, releasing either chords. Releasing the other then does nothing.
    - Releasing the middle button chords, and so does a left click with Shift.
    - A right press that can flag nothing may be the start of a chord, which is one click in all.
      So it counts as a click of its own only when it is released with no chord made.
    """

    def __init__(self, *, marks: bool) -> None:
        self.marks = marks
        self.left = self.right = False
        self._left_action: Action | None = None
        """What releasing the left button alone would do."""
        self._idle_press: Gesture | None = None

    @property
    def left_acts(self) -> bool:
        """Whether the left button is down, and releasing it will do something."""
        return self._left_action is not None

    def follow(self, kind: str, cell: int | None, *, covered: bool) -> Gesture | None:
        """Follow one event over a cell, flagged ones being covered too, and return its click."""
        match kind:
            case "lc" | "sc":
                self.left = True
                self._left_action = Action.CHORD if kind == "sc" else Action.REVEAL
            case "rc":
                self.right = True
                return None if self.left else self._flag(cell, covered=covered)
            case "cc":
                self.left = self.right = True
            case "lr" | "rr" if self.left and self.right:
                self.left, self.right = kind == "rr", kind == "lr"
                self._left_action = self._idle_press = None
                return Gesture(Action.CHORD, cell)
            case "lr":
                action, self._left_action, self.left = self._left_action, None, False
                return Gesture(action, cell) if action else None
            case "rr":
                idle, self._idle_press, self.right = self._idle_press, None, False
                return idle
            case "mr":
                return Gesture(Action.CHORD, cell)
            case "pf":
                return Gesture(Action.FLAG, cell)
            case "mt":
                self.marks = not self.marks
        return None

    def _flag(self, cell: int | None, *, covered: bool) -> Gesture | None:
        """The click of a right press, which waits for its release if it can flag nothing."""
        click = Gesture(Action.MARK if self.marks else Action.FLAG, cell)
        self._idle_press = None if covered else click
        return click if covered else None
