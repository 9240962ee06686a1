"""Whether a studied position is taken from the game in play."""

from collections.abc import Iterable
from itertools import islice

from minesweeper_tui.engine.grid import find_all, selector
from minesweeper_tui.engine.position import NUMBERS, Position

_FEWEST_EXACT, _FEWEST_LOOSE = 3, 6
"""The fewest numbers that tell a piece of this game from a pattern that any game has."""
_COMPARED = 100
"""So many cells of each kind are proof enough, and keep a huge board quick."""
_UNMARKED = bytes.maketrans(b"F?", b"##")


def is_taken_from(studied: Position, game: Position) -> bool:
    """Whether the studied position shows the game's board or a piece of it, whatever the flags."""
    numbers = _cells(studied, NUMBERS)
    revealed = numbers + _cells(studied, b"_")
    if len(numbers) >= _FEWEST_LOOSE:
        # Its covered cells may just not be typed yet, or have been revealed in the game since.
        return _occurs(studied, revealed, game)
    enough = len(numbers) >= min(_FEWEST_EXACT, len(_cells(game, NUMBERS))) > 0
    return enough and _occurs(studied, revealed + _cells(studied, b"#F?"), game)


def _cells(position: Position, glyphs: bytes) -> list[int]:
    return list(islice(find_all(position.glyphs.translate(selector(glyphs)), 1), _COMPARED))


def _occurs(studied: Position, cells: Iterable[int], game: Position) -> bool:
    """Whether the game shows these cells somewhere. A byte stands for each place they might be."""
    wanted, shown = studied.glyphs.translate(_UNMARKED), game.glyphs.translate(_UNMARKED)
    xy, stride = studied.grid.xy, game.grid.stride
    glyph_at = {xy(cell)[1] * stride + xy(cell)[0]: wanted[cell] for cell in cells}
    showing = {
        glyph: int.from_bytes(shown.translate(selector(bytes([glyph]))), "little")
        for glyph in set(glyph_at.values())
    }
    first, places = min(glyph_at), -1
    for offset, glyph in glyph_at.items():
        places &= showing[glyph] >> 8 * (offset - first)
        if not places:
            return False
    return True
