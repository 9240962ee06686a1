"""Where a board may be in a picture, and the evenly spaced lines between its cells."""

from bisect import bisect
from collections.abc import Iterator
from functools import reduce
from itertools import pairwise
from statistics import linear_regression
from typing import NamedTuple

from PIL import Image, ImageChops, ImageFilter

from minesweeper_tui.formats.pictures.looks import Box, Look, Ranges

Spot = tuple[int, int]
_BLOCK = 8
"""The pixels to a side of the squares in which a look's colours are sought."""
_PITCHES = (11, 260)


class Lines(NamedTuple):
    """Evenly spaced lines along one axis, in pixels."""

    score: float
    start: float
    pitch: float


def patches(spots: set[Spot]) -> list[set[Spot]]:
    """The groups of spots that touch, largest first."""
    left, groups = set(spots), []
    while left:
        group = [left.pop()]
        for x, y in group:
            near = left & {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}
            left -= near
            group += near
        groups.append(set(group))
    return sorted(groups, key=len, reverse=True)


def bounds(spots: set[Spot]) -> Box:
    xs, ys = zip(*spots, strict=True)
    return min(xs), min(ys), max(xs) + 1, max(ys) + 1


def regions(picture: Image.Image, look: Look) -> Iterator[Box]:
    """The largest areas that have the look's colours."""
    small = picture.reduce(2)
    mask = _within(small, look.ground).reduce(_BLOCK // 2).point(lambda v: 255 * (v > 40))
    if look.bevelled:  # Plain grey is common on desktops, so there must be lines too.
        edges = small.convert("L").filter(ImageFilter.FIND_EDGES).reduce(_BLOCK // 2)
        mask = ImageChops.darker(mask, edges.point(lambda v: 255 * (v > 2)))
        mask = mask.filter(ImageFilter.MaxFilter(3))
    spots = {(i % mask.width, i // mask.width) for i, on in enumerate(mask.tobytes()) if on}
    for patch in patches(spots)[:8]:
        if len(patch) >= 20:
            left, top, right, bottom = (_BLOCK * side for side in bounds(patch))
            yield clip((left - _BLOCK, top - _BLOCK, right + _BLOCK, bottom + _BLOCK), picture)


def clip(box: tuple[float, ...], picture: Image.Image) -> Box:
    left, top, right, bottom = map(round, box)
    return max(left, 0), max(top, 0), min(right, picture.width), min(bottom, picture.height)


def find(picture: Image.Image, box: Box, look: Look) -> tuple[Lines, Lines] | None:
    """The lines across and down that best make square cells in the box."""
    part = picture.crop(box)
    grey, inkless, flip = part.convert("L"), _within(part, look.inkless), Image.Transpose.TRANSPOSE
    across = _chains(_profile(grey, inkless, look), box[0])
    down = _chains(_profile(grey.transpose(flip), inkless.transpose(flip), look), box[1])
    square = ((x, y) for x in across for y in down if abs(x.pitch / y.pitch - 1) < 0.05)
    return max(square, key=lambda pair: pair[0].score * pair[1].score, default=None)


def _within(picture: Image.Image, ranges: Ranges) -> Image.Image:
    table = [255 * (low <= value <= high) for low, high in ranges for value in range(256)]
    return reduce(ImageChops.darker, picture.convert("HSV").point(table).split())


def _profile(grey: Image.Image, inkless: Image.Image, look: Look) -> list[float]:
    """How much of an upright edge each column of pixels holds, leaving out those of numbers."""
    grey, inkless = grey.reduce((1, 4)), inkless.reduce((1, 4)).point(lambda v: 255 * (v == 255))
    after, before = ImageChops.offset(grey, -1, 0), ImageChops.offset(grey, 1, 0)
    # A classic cell, covered or open, begins with a step from dark to light.
    edges = (ImageChops.subtract if look.bevelled else ImageChops.difference)(after, before)
    edges = edges.point(lambda v: min(v, 60 if look.bevelled else 10))
    for step in (-1, 1):
        edges = ImageChops.darker(edges, ImageChops.offset(inkless, step, 0))
    row = edges.convert("F").resize((grey.width, 1), Image.Resampling.BOX)
    return [0, *memoryview(row.tobytes()).cast("f")[1:-1], 0]


def _chains(profile: list[float], origin: int) -> list[Lines]:
    """The best runs of evenly spaced peaks that have little between them."""
    heights = {}
    for x in range(1, len(profile) - 1):
        before, here, after = profile[x - 1 : x + 2]
        if before < here >= after:
            heights[x + 0.5 + (after - before) / (before + here + after)] = here
    peaks, found = sorted(heights), set()
    strong = sorted(peaks, key=lambda peak: -heights[peak])[:120]
    for first in strong[:40]:
        for second in [p for p in strong if _PITCHES[0] <= p - first <= _PITCHES[1]][:12]:
            chain = [first, second]
            for _ in range(2):
                while peak := _next_peak(chain, peaks, heights):
                    chain.append(peak)
                chain.reverse()
            found.add(tuple(chain))
    fits = (_fit(chain, profile, heights, origin) for chain in found)
    return sorted(filter(None, fits), reverse=True)[:60]


def _next_peak(chain: list[float], peaks: list[float], heights: dict[float, float]) -> float:
    pitch = (chain[-1] - chain[0]) / (len(chain) - 1)
    at, slack = chain[-1] + pitch, abs(pitch) * 0.09 + 0.6
    near = peaks[bisect(peaks, at - slack) : bisect(peaks, at + slack)]
    return max(near, key=heights.__getitem__, default=0)


def _fit(
    chain: tuple[float, ...], profile: list[float], heights: dict[float, float], origin: int
) -> Lines | None:
    """The lines through a chain. Half or twice the true pitch scores next to nothing."""
    gains = []
    for one, other in pairwise(chain):
        third = (other - one) / 3
        between = max(profile[int(one + third) : int(other - third) + 1])
        gains.append(max(0, min(heights[one], heights[other]) - between))
    clear = [i for i, gain in enumerate(gains) if gain > max(gains) / 5]
    if len(clear) < 2:
        return None
    steps = sorted({*clear, *(i + 1 for i in clear)})
    pitch, start = linear_regression(steps, [chain[i] for i in steps])
    return Lines(sum(gains), origin + start, pitch)
