"""A mine total that is given in words, or under a key, beside a board."""

import re
from collections.abc import Sequence

from minesweeper_tui.formats.rows import Line

_NAME = r"(?:(?:total|n|num|number[ _]?of)[ _]?)?(?:mine|bomb)s?(?:[ _]?(?:count|total))?"
_TOTAL = (
    rf"[\"']?{_NAME}[\"']? {{0,9}}[:=,;\t ] {{0,9}}\"?(\d{{1,7}})\"?"
    r"|(\d{1,7}) (?:mine|bomb)s?(?: in total| total)?"
)
# Only a whole clause counts: "3 mines left" and "flagged mines: 2" are not the total.
_CLAUSE = re.compile(
    rf"(?:^|[,;({{#|]|\d |- |\bwith ) {{0,9}}(?:{_TOTAL})(?=\s{{0,9}}(?:$|[,;.)}}|]))",
    re.IGNORECASE,
)
ONLY_A_TOTAL = re.compile(rf"(?:{_TOTAL})[\s,;.]*", re.IGNORECASE)
_NEAR = 20


def stated_total(lines: Sequence[Line]) -> int | None:
    """The total in the first or last lines, unless they give several."""
    totals = {
        int(keyed or counted)
        for _, text in {*lines[:_NEAR], *lines[-_NEAR:]}
        if "mine" in text.lower() or "bomb" in text.lower()
        for keyed, counted in _CLAUSE.findall(text)
    }
    return totals.pop() if len(totals) == 1 else None
