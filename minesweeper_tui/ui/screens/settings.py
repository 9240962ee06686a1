"""The screens on which settings and keys are changed."""

from collections.abc import Collection, Sequence
from functools import partial

from minesweeper_tui.ui.board.tiles import OUTSIDE, TileSet
from minesweeper_tui.ui.board.view import plain_tile
from minesweeper_tui.ui.chrome import KeyHint
from minesweeper_tui.ui.frame import Frame
from minesweeper_tui.ui.keys import Command, is_key
from minesweeper_tui.ui.model import Model
from minesweeper_tui.ui.screens.widgets import GAP, ChoiceScreen, FieldScreen, Item
from minesweeper_tui.ui.settings import CHOICES, Settings
from minesweeper_tui.wording.game import DEALS, WIN_RULES, count, in_words
from minesweeper_tui.wording.tables import clear_question

_VALUE_LABELS = {
    "true": "on",
    "false": "off",
    "automatic": "no-guess",
    "no-guess": "no-guess, even in 1-D",
    "either": "clearing or flagging",
    "clear": "clearing",
    "flags": "flagging",
}
_LOOK = (
    ("theme", "Theme", "Colour only adds to the marks, so any theme plays the same."),
    ("large_cells", "Large cells", "The board grows to fill the window. Off keeps it small."),
    ("fade", "Fade finished numbers", "A number fades once all its cells are open or flagged."),
    ("show_clock", "Show the clock", "Off hides it while you play. Games are still timed."),
    ("flourish", "Flourish on a win", "A short wave of colour across the board."),
)
_PLAY = (
    ("assists", "Assists", "Off blocks hints, odds, undo, study and guard until a game ends."),
    ("guard", "Guard", "Warns you before a guess, if there is a sure move."),
    ("quick", "Quick play", "Tab finds the next easy move, and a flag opens what it can."),
    ("left_flags", "Left click flags", "For touchpads. A right click then reveals."),
    ("wrap", "Cursor wrap", "A step off one edge comes in at the other."),
    ("question_marks", "Question marks", "The flag key goes on from F to ?."),
    ("show_mines", "Show mines after a loss", "Turn this off if you undo your losses."),
)
_ABOUT_NAME = "Your exports carry it, and imported replays that do count as yours."
_SAMPLE = (b"_1F######", b"_12345678")


def setting(model: Model, name: str, label: str, about: str, offered: Collection[str] = ()) -> Item:
    """The row for one setting, which turns through its values and remembers the choice.

    If only some values are `offered`, it still shows another that was chosen elsewhere.
    """
    text = model.settings.text(name)
    texts = [each for each in CHOICES[name] if not offered or each in (text, *offered)]

    def turn(step: int) -> None:
        chosen = texts[(texts.index(text) + step) % len(texts)]
        model.settings = model.settings.changed(name, chosen)
        _remember_choice(model, name, chosen)

    value = f"< {_VALUE_LABELS.get(text, in_words(text))} >"
    return Item(label, about + _file_warning(model, name), lambda: turn(1), value, turn)


def _remember_choice(model: Model, name: str, text: str) -> None:
    """Remember a choice, and any earlier one that it overrules, as a deal can a difficulty.

    The model's own settings are no guide to that: they hold the flags of this start too.
    """
    before = Settings().remembered(model.store.preferences())
    after = before.changed(name, text)
    overruled = {
        each: after.text(each) for each in CHOICES if after.text(each) != before.text(each)
    }
    model.remember({**overruled, name: text})


def _file_warning(model: Model, name: str) -> str:
    """A sentence to add if the settings file sets this too, and so will undo a change."""
    again = " At the next start, the settings file decides again."
    return again if name in model.set_in_file else ""


class SettingsScreen(ChoiceScreen):
    """The settings of the look, and the way to all the others."""

    title = "Settings"
    below = 5
    _about_clearing = "Delete every game, except one being played. It asks first."

    def items(self, model: Model) -> list[Item]:
        return [
            *(setting(model, *row) for row in _LOOK),
            GAP,
            Item(
                "Rules and controls",
                "Every deal, how to win, and aids to play.",
                lambda: model.open(RulesScreen()),
            ),
            Item("Keys", "Every command's keys can be changed.", lambda: model.open(KeysScreen())),
            Item(
                "Your name",
                _ABOUT_NAME + _file_warning(model, "name"),
                lambda: model.open(NameScreen(model.settings.name)),
                model.settings.name[:16],
            ),
            GAP,
            Item(
                "Clear the records",
                self._about_clearing,
                partial(model.ask, clear_question(), partial(self._clear, model)),
            ),
        ]

    def _clear(self, model: Model) -> None:
        self._about_clearing = f"Deleted {count(model.store.delete(None), 'game')}."

    def view(self, model: Model, frame: Frame) -> None:
        """Draw the list, and below it a piece of board that shows the theme at once."""
        super().view(model, frame)
        box, large = self.box(model), model.settings.large_cells and not model.line_gaps
        size = (5, 2) if large else (3, 1)
        top, outside = box.top + box.height + 3, [OUTSIDE] * len(_SAMPLE[0])
        tiles = [
            [plain_tile(glyph, (x + y) % 2 * model.solid_tiles) for x, glyph in enumerate(row)]
            for y, row in enumerate(_SAMPLE)
        ]
        if top + self.below < frame.height:
            rows = TileSet(*size, solid=model.solid_tiles).rows([outside, *tiles, outside])
            for row, span in enumerate(rows, top):
                frame.put(box.left + 2, row, *span)


class RulesScreen(ChoiceScreen):
    """The settings that change how a game is dealt, won and played."""

    title = "Rules and controls"

    def items(self, model: Model) -> list[Item]:
        return [
            setting(model, "deal", "Deal", DEALS[model.settings.deal]),
            setting(model, "win", "Win by", WIN_RULES[model.settings.win]),
            GAP,
            *(setting(model, *row) for row in _PLAY),
        ]


class NameScreen(FieldScreen):
    """The field for the player's name."""

    title, verb = "Your name", "save"
    prompt = "The name in your replays, if any:"

    def submit(self, model: Model) -> None:
        model.settings = model.settings.changed("name", self.typed)
        model.remember({"name": model.settings.name})
        model.close()


class KeysScreen(ChoiceScreen):
    """The list of commands with their keys. Choose one, and press a key to add it."""

    title = "Keys"
    waiting: Command | None = None

    def items(self, model: Model) -> list[Item]:
        about = "Choose a command to give it a key. Backspace brings back its own."
        if self.waiting:
            about = f"Press the new key for {self.waiting}, or esc to keep it as it is."
        return [
            Item(
                c,
                about + _file_warning(model, f"keys.{c}"),
                partial(setattr, self, "waiting", c),
                " ".join(keys),
            )
            for c, keys in model.settings.keys.items()
        ]

    def key_line(self, model: Model) -> Sequence[KeyHint]:
        return [("esc", "cancel")] if self.waiting else super().key_line(model)

    def key(self, model: Model, name: str) -> bool:
        command, self.waiting, self.note = self.waiting, None, ""
        settings = model.settings
        if command and not is_key(name):
            self.note = f"{name} cannot be given to a command. Choose another key."
        elif command and name != "esc":
            self._rebind(model, settings.bound(command, (name, *settings.keys[command])))
        elif command is None and name == "backspace":
            chosen = list(Command)[self.selected]
            self._rebind(model, settings.bound(chosen, chosen.own_keys))
        return command is not None or name == "backspace"

    def _rebind(self, model: Model, settings: Settings) -> None:
        """Take over these settings' keys, unless that would leave a command with none."""
        changed = {c: keys for c, keys in settings.keys.items() if keys != model.settings.keys[c]}
        if keyless := [c for c, keys in changed.items() if not keys]:
            self.note = f"That is the only key for {keyless[0]}. Give that another key first."
            return
        model.settings = settings
        model.remember({f"keys.{command}": " ".join(keys) for command, keys in changed.items()})
