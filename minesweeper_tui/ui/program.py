"""The interface as a whole: start it, give it an event, ask it for a frame."""

from minesweeper_tui.play.options import Options
from minesweeper_tui.play.session import Session
from minesweeper_tui.ui.events import Click, Event, Key, Paste, Resize, Tick, Wheel
from minesweeper_tui.ui.frame import Frame, wrap
from minesweeper_tui.ui.keys import Command, Keymap
from minesweeper_tui.ui.model import Model
from minesweeper_tui.ui.screens.play import begin
from minesweeper_tui.ui.styles import Style

MIN_WIDTH, MIN_HEIGHT = 20, 8


def start(options: Options) -> Model:
    model = Model(Session(options), Keymap())
    begin(model, model.session)
    return model


def update(model: Model, event: Event) -> None:
    match event:
        case Tick():
            model.now = event.now
        case Resize():
            model.width, model.height = event
        case Key():
            _key(model, event.name)
        case Click() if _fits(model):
            model.screen.click(model, event)
        case Wheel() if _fits(model):
            model.screen.wheel(model, event)
        case Paste() if _fits(model):
            model.screen.paste(model, event.text)
    if _fits(model):
        model.screen.settle(model)
    model.session.tick(model.now, visible=_fits(model) and model.screen.shows_board)


def view(model: Model) -> Frame:
    frame = Frame(model.width, model.height)
    if _fits(model):
        model.screen.view(model, frame)
        return frame
    text = f"Window too small: it needs {MIN_WIDTH}x{MIN_HEIGHT}."
    for row, line in enumerate(wrap([(text, Style.STRONG)], model.width)):
        frame.write(0, row, line)
    return frame


def next_change(model: Model) -> float | None:
    """Seconds until the frame changes by itself, or None if it never will."""
    clock = model.session.clock
    return 1 - clock.seconds % 1 if clock.running else None


def _fits(model: Model) -> bool:
    return model.width >= MIN_WIDTH and model.height >= MIN_HEIGHT


def _key(model: Model, name: str) -> None:
    if _fits(model) and model.screen.key(model, name):
        return
    command = model.keymap.commands.get(name)
    if command is Command.QUIT:
        model.quit = True
    elif command is not None and _fits(model):
        model.screen.command(model, command)
