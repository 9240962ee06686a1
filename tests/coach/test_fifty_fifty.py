"""A 50/50 that nothing can settle is good play at any time, and no other guess is excused."""

import random

import pytest

from minesweeper_tui.coach.review import Cause, judge_guess, review
from minesweeper_tui.deal.deals import unwatched
from minesweeper_tui.engine import Game, Layout
from minesweeper_tui.learn.findings import findings_of
from minesweeper_tui.play.guard import is_needless
from minesweeper_tui.solver.analysis import analyze
from tests.support import brute_force
from tests.support.boards import around
from tests.support.player import Player

EARLY = "*____\n_____\n**__S\n_____\n_____\n_*__*"


def test_an_early_50_50_is_a_forced_guess_everywhere():
    player = Player(EARLY, settings={"guard": True})
    assert analyze(player.game.position).safe
    player.at(1, 1).press("space")
    assert player.game.outcome == "lost"
    assert "true 50/50: no number could ever settle the >M< and ~ cells." in player.panel
    session = player.model.session
    *_, reveal = review(session, unwatched).reveals.values()
    assert (reveal.kind, reveal.guess.instead, reveal.guess.risk) == ("forced guess", None, 0.5)
    assert findings_of(1, session, unwatched)[1:3] == (Cause.FORCED, [])


def test_on_a_fair_deal_it_should_wait():
    position = Player(EARLY).game.position
    corner = position.grid.cell(1, 1)
    assert is_needless(position, [corner], fair=True)
    assert not judge_guess(position, analyze(position), corner, fair=True).forced


@pytest.mark.parametrize(("other", "needless"), [((1, 2), True), ((2, 4), False)])
def test_a_chord_is_excused_only_if_its_other_cells_are_safe(other, needless):
    position = Player(EARLY).game.position
    cells = [position.grid.cell(1, 1), position.grid.cell(*other)]
    assert is_needless(position, cells) == needless


def never_settled(position, cell, tossed):
    """Whether each layout has a twin, with the cell the other way, that looks the same outside."""
    layouts, size = set(brute_force.fitting_layouts(position)), (position.width, position.height)
    outside = set(map(position.grid.xy, position.grid.cells())) - tossed

    def numbers(layout):
        return {at: len(layout.intersection(around(*at, *size))) for at in outside - layout}

    return cell in tossed and all(
        layout ^ tossed in layouts and numbers(layout) == numbers(layout ^ tossed)
        for layout in layouts
    )


def test_only_true_50_50s_are_excused():
    rng, excused, refused = random.Random(0), 0, 0
    for _ in range(400):
        glyphs = "".join(rng.sample("*" * 4 + "_" * 12, 16))
        played = Game.on(Layout.from_text("\n".join(glyphs[y::4] for y in range(4))))
        safe = [(at // 4 + 1, at % 4 + 1) for at in range(16) if glyphs[at] == "_"]
        for cell in rng.sample(safe, 7):
            played.reveal(*cell)
        position, xy = played.position, played.position.grid.xy
        analysis = analyze(position)
        for cell in analysis.frontier if analysis.safe else ():
            if is_needless(position, [cell]):
                refused += analysis.risk(cell) == 0.5
            else:
                excused += 1
                tossed = set(map(xy, judge_guess(position, analysis, cell).fifty_fifty))
                assert never_settled(position, xy(cell), tossed)
    assert min(excused, refused) >= 10
