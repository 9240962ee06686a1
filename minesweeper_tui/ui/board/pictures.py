"""What a large tile draws: a digit in box lines, a flag, a mine, and the cursor's frame."""

from minesweeper_tui.ui.frame import Frame
from minesweeper_tui.ui.styles import Style, edge, on

HEIGHT = 3

_FONT = (
    "╺┓  ╺━┓ ╺━┓ ╻ ╻ ┏━╸ ┏━╸ ╺━┓ ┏━┓",
    " ┃  ┏━┛  ━┫ ┗━┫ ┗━┓ ┣━┓   ┃ ┣━┫",
    "╺┻╸ ┗━╸ ╺━┛   ╹ ╺━┛ ┗━┛   ╹ ┗━┛",
)
DIGITS = {str(n + 1): [row[4 * n : 4 * n + 3] for row in _FONT] for n in range(8)}


def draw_digit(tile: Frame, digit: str, style: int) -> None:
    x, y = _centre(tile)
    for row, text in enumerate(DIGITS[digit], y - 1):
        tile.put(x - 1, row, text, style)


def draw_flag(tile: Frame, face: str, ink: int, ground: int) -> None:
    """Draw a flag on a pole, with the face on its cloth."""
    (x, y), cloth = _centre(tile), Style.WON if ink == Style.WON_LETTER else Style.FLAG
    for row, text in enumerate("▗▐▐", y - 1):
        tile.put(x - 2, row, text, on(Style.POLE, ground))
    tile.put(x - 1, y - 1, "▄▄▄▄", edge(cloth, ground))
    tile.put(x - 1, y, f"{face} ", cloth)


def draw_mine(tile: Frame, face: str, ink: int, ground: int) -> None:
    """Draw a round mine, with the face on its body."""
    x, y = _centre(tile)
    tile.put(x - 1, y - 1, "▄▄▄", edge(Style.BOMB, ground))
    tile.put(x - 2, y, f" {face} ", Style.BOMB)
    tile.put(x - 1, y + 1, "▀▀▀", edge(Style.BOMB, ground))


PICTURES = {"F": draw_flag, "M": draw_mine}


def draw_frame(tile: Frame, style: int) -> None:
    """Draw the cursor round a tile. Its top and bottom stay open where they would hide anything."""
    last = tile.height - 1
    top_and_bottom = tile.text[0] + tile.text[last]
    closed = not top_and_bottom.strip(" ┌─┐└┘│")
    for row in range(tile.height):
        left, right = "┏┓" if row == 0 else "┗┛" if row == last else "┃┃"
        if closed and row in (0, last):
            tile.put(0, row, "━" * tile.width, style)
        tile.put(0, row, left, style)
        tile.put(tile.width - 1, row, right, style)


def _centre(tile: Frame) -> tuple[int, int]:
    return tile.width // 2, tile.height // 2
