"""A pyte screen as a picture."""

from html import escape

import resvg_py

CELL_WIDTH, CELL_HEIGHT, MARGIN = 11, 24, 14
DARK, LIGHT = ("dadada", "121212"), ("1c1c1c", "ffffff")
NAMED = {
    "black": "000000",
    "red": "cd3131",
    "green": "0dbc79",
    "brown": "c4a000",
    "blue": "2472c8",
    "magenta": "bc3fbc",
    "cyan": "11a8cd",
    "white": "e5e5e5",
    "brightbrown": "ffe45e",
}

# Terminals draw blocks and lines to fill the cell. A font would leave gaps between them.
_UP, _DOWN, _LEFT, _RIGHT = (5, 0, 1, 12), (5, 12, 1, 12), (0, 12, 6, 1), (5, 12, 6, 1)
_HEAVY = {"u": (4, 0, 3, 14), "d": (4, 11, 3, 13), "l": (0, 11, 7, 3), "r": (4, 11, 7, 3)}
_HEAVY_LINES = {
    "━": "lr", "┃": "ud", "┏": "dr", "┓": "dl", "┗": "ur", "┛": "ul",
    "┣": "udr", "┫": "udl", "┻": "ulr", "╸": "l", "╺": "r", "╹": "u", "╻": "d",
}  # fmt: skip
SHAPES = {
    **{bar: [(0, 21 - 3 * n, 11, 3 + 3 * n)] for n, bar in enumerate("▁▂▃▄▅▆▇█")},
    "▐": [(6, 0, 5, 24)],
    "▗": [(6, 12, 5, 12)],
    **{line: [_HEAVY[way] for way in ways] for line, ways in _HEAVY_LINES.items()},
    "─": [_LEFT, _RIGHT],
    "│": [_UP, _DOWN],
    "┌": [_DOWN, _RIGHT],
    "┐": [_DOWN, _LEFT],
    "├": [_UP, _DOWN, _RIGHT],
    "┤": [_UP, _DOWN, _LEFT],
    "└": [_UP, _RIGHT],
    "┘": [_UP, _LEFT],
}


def png(screen, own_colours=DARK):
    return rendered(svg(screen, own_colours))


def rendered(drawing):
    return bytes(resvg_py.svg_to_bytes(svg_string=drawing))


def svg(screen, own_colours):
    width = screen.columns * CELL_WIDTH + 2 * MARGIN
    height = screen.lines * CELL_HEIGHT + 2 * MARGIN
    cells = [
        (MARGIN + column * CELL_WIDTH, MARGIN + row * CELL_HEIGHT, screen.buffer[row][column])
        for row in range(screen.lines)
        for column in range(screen.columns)
    ]
    tiles = [
        f'<rect x="{x}" y="{y}" width="{CELL_WIDTH}" height="{CELL_HEIGHT}" fill="#{paper}"/>'
        for x, y, cell in cells
        if (paper := colours(cell, own_colours)[1]) != own_colours[1]
    ]
    letters = [
        f'<text x="{x}" y="{y + 18}" fill="#{colours(cell, own_colours)[0]}" '
        f'font-weight="{"bold" if cell.bold else "normal"}" '
        f'text-decoration="{"underline" if cell.underscore else "none"}">{escape(cell.data)}</text>'
        for x, y, cell in cells
        if cell.data.strip() and cell.data not in SHAPES
    ]
    tiles += [
        f'<rect x="{x + left}" y="{y + top}" width="{across}" height="{down}" '
        f'fill="#{colours(cell, own_colours)[0]}"/>'
        for x, y, cell in cells
        for left, top, across, down in SHAPES.get(cell.data, ())
    ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="18">'
        f'<rect width="{width}" height="{height}" rx="8" fill="#{own_colours[1]}"/>'
        f"{''.join(tiles)}{''.join(letters)}</svg>"
    )


def colours(cell, own_colours):
    pair = [
        own if colour == "default" else NAMED.get(colour, colour)
        for colour, own in zip((cell.fg, cell.bg), own_colours, strict=True)
    ]
    return pair[::-1] if cell.reverse else pair
