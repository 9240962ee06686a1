"""A short game, played by keys on the real program and saved as a GIF."""

import io

from PIL import Image

from minesweeper_tui.coach.hints import hint
from minesweeper_tui.engine import Game
from tests.tools.picture import png

_STEP_MS, _MOVE_MS, _READ_MS = 70, 260, 1900
_HINT_AT = 7


def keystrokes(layout, start):
    """A player's keys, each with the time it stays on show. Once, the player asks for a hint."""
    game, cursor, grid = Game.on(layout), start, layout.grid
    game.reveal(*start)
    yield "space", 3 * _MOVE_MS
    for turn in range(grid.area):
        if game.over:
            return
        steps = hint(game.position, grid.cell(*cursor))
        if turn == _HINT_AT:
            yield from [("i", _READ_MS)] * len(steps)
        reason = steps[2]
        if len(reason.clues) == 1:
            moves = [(reason.clues[0], "space" if reason.safe else "f")]
        else:
            moves = [(cell, "f") for cell in reason.mines] + [(c, "space") for c in reason.safe]
        for cell, key in moves:
            x, y = grid.xy(cell)
            across = ["right"] * (x - cursor[0]) + ["left"] * (cursor[0] - x)
            down = ["down"] * (y - cursor[1]) + ["up"] * (cursor[1] - y)
            yield from ((arrow, _STEP_MS) for arrow in across + down)
            yield key, _MOVE_MS
            cursor = x, y
        for cell in reason.mines:
            if game.position.glyph(*grid.xy(cell)) != "F":
                game.flag(*grid.xy(cell))
        for cell in reason.safe:
            game.reveal(*grid.xy(cell))


def record(terminal, keys, path):
    frames, times = [_picture(terminal)], [3 * _MOVE_MS]
    for key, ms in keys:
        terminal.press(key)
        terminal.await_quiet()
        frames.append(_picture(terminal))
        times.append(ms)
    times[-1] = 2 * _READ_MS
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=times, loop=0)


def _picture(terminal):
    return Image.open(io.BytesIO(png(terminal.screen))).convert("RGB")
