"""A game played by keys on the real program, and saved as a GIF that runs as fast as its clock."""

import io
import time
from itertools import pairwise

from PIL import Image

from minesweeper_tui.engine.game import OPENING_ACTIONS
from tests.tools.picture import DARK, rendered, svg

_STEP, _MOVE, _READ = 0.09, 0.3, 4
_FLOURISH_FRAMES, _FLOURISH_FRAME = 14, 0.05


def keystrokes(session):
    """The keys that play a game's moves, each with the seconds for which it stays on show."""
    grid, log = session.grid, session.game.log
    yield "", 3 * _MOVE
    x, y = grid.xy(log[0].cell)
    for move in log:
        to_x, to_y = grid.xy(move.cell)
        across = ["right"] * (to_x - x) + ["left"] * (x - to_x)
        down = ["down"] * (to_y - y) + ["up"] * (y - to_y)
        yield from ((arrow, _STEP) for arrow in across + down)
        key = "space" if move.action in OPENING_ACTIONS else "f"
        yield key, _FLOURISH_FRAME if move is log[-1] else _MOVE
        x, y = to_x, to_y
    yield from [("", _FLOURISH_FRAME)] * _FLOURISH_FRAMES
    yield "", _MOVE


def record(terminal, keys, path):
    """Frames are rendered afterwards, since the game's clock would run on meanwhile."""
    drawings, times = [], []
    for key, seconds in keys:
        times.append(time.monotonic())
        terminal.press(key)
        while terminal.read(0.01) or time.monotonic() < times[-1] + seconds:
            pass
        drawings.append(svg(terminal.screen, DARK))
    times.append(times[-1] + _READ)
    durations = [round(1000 * (end - start)) for start, end in pairwise(times)]
    first, *rest = (Image.open(io.BytesIO(rendered(each))).convert("RGB") for each in drawings)
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0)
