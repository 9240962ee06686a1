"""Each way of guessing, against trying everything."""

from collections import Counter, defaultdict
from functools import cache
from itertools import islice
from random import Random

import pytest
from hypothesis import given, settings

from minesweeper_tui.deal.options import LEVELS, Deal, Options
from minesweeper_tui.engine import Game, Position, deal
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.play import autoplay
from minesweeper_tui.solver import budget
from minesweeper_tui.solver.analysis import analyze
from minesweeper_tui.solver.budget import Budget
from minesweeper_tui.solver.count import SolutionCount, list_layouts
from minesweeper_tui.solver.guess.choice import Guesser, Method, best_move
from minesweeper_tui.solver.guess.endgame import Endgame
from minesweeper_tui.solver.guess.lookahead import Branches
from minesweeper_tui.solver.guess.odds import Probabilities, influence, unresolvable
from minesweeper_tui.solver.playout import Playout
from tests.support import brute_force
from tests.support.boards import around
from tests.support.play import lattice, stuck_positions


@cache
def small_stuck_positions():
    """Positions from play on small, crowded boards, with few enough layouts to try them all."""
    found, rng = {}, Random(1)
    for seed in range(1500):
        board = rng.choice([(4, 4, 4), (5, 4, 6), (6, 3, 5), (8, 2, 5), (14, 1, 4), (5, 5, 7)])
        playout = Playout(deal(*board, kind="safe", first=(1, 1), seed=seed))
        cell = playout.layout.grid.cell(1, 1)
        while playout.reveal(cell) and (stuck := playout.until_stuck()):
            position = playout.position()
            if position.glyphs.count(b"#") <= 13:
                found[tuple(position.rows())] = position
            cell = rng.choice([c for c in position.grid.cells() if 0 < (stuck.risk(c) or 0) < 1])
    return list(found.values())


def odds_of(position):
    return Probabilities.of(analyze(position), Budget())


def by_number(layouts, cell, position):
    """The layouts in which a cell is safe, by the number it shows."""
    neighbours, parts = set(around(*cell, position.width, position.height)), defaultdict(list)
    for layout in layouts:
        if cell not in layout:
            parts[len(layout & neighbours)].append(layout)
    return parts


def perfect_play(position):
    """For each uncertain cell, the chance of winning after it: a search with no pruning."""
    layouts = brute_force.fitting_layouts(position)
    cells = [cell for cell, risk in brute_force.risks(position).items() if 0 < risk < 1]

    @cache
    def wins(left):
        splits = (by_number(left, cell, position).values() for cell in cells)
        options = [parts for parts in splits if max(map(len, parts), default=0) < len(left)]
        return max([1, *(sum(wins(tuple(part)) for part in parts) for parts in options)])

    return {
        position.grid.cell(*cell): sum(
            wins(tuple(part)) for part in by_number(layouts, cell, position).values()
        )
        / len(layouts)
        for cell in cells
    }


def pseudo_50_50s(odds):
    shares = influence(odds, odds.frontier)
    return [cell for cell in sorted(odds.frontier) if shares[cell] >= odds.risk(cell)]


def with_few_layouts(limit):
    return (each for each in small_stuck_positions() if odds_of(each).solutions.layouts() <= limit)


@pytest.mark.parametrize(
    ("width", "height", "mines", "wins", "layouts"),
    [(3, 3, 2, 24, 36), (4, 4, 3, 400, 560), (4, 4, 4, 961, 1820), (20, 1, 4, 2136, 4845)],
)
def test_the_endgame_search_finds_the_known_optima(width, height, mines, wins, layouts):
    grid = Grid(width, height)
    table = list_layouts(SolutionCount([], grid.area, mines), list(grid.cells()))
    endgame = Endgame(table, grid.offsets, Budget())
    assert (endgame.best()[1], endgame.layouts) == (wins, layouts)


def test_layouts_are_counted_and_listed_exactly():
    for position in small_stuck_positions()[:150]:
        odds, expected = odds_of(position), brute_force.fitting_layouts(position)
        assert odds.solutions.layouts() == len(expected)
        count, columns = list_layouts(odds.solutions, odds.known.bits.cells(odds.known.interior()))
        xy, certain = position.grid.xy, frozenset.intersection(*expected)
        listed = [{xy(c) for c, bits in columns.items() if bits >> at & 1} for at in range(count)]
        assert Counter(certain | each for each in listed) == Counter(expected)


def test_every_chance_of_winning_equals_a_plain_search():
    for position in islice(with_few_layouts(30), 200):
        guesser, expected = Guesser(analyze(position)), perfect_play(position)
        best = max(expected.values())
        assert expected[guesser.best.cell] == best
        assert {cell: guesser.winning_chance(cell) for cell in expected} == expected
        assert all(guesser.as_good(cell) == (wins == best) for cell, wins in expected.items())


def test_one_side_of_a_50_50_is_as_good_as_any_guess():
    lengths = Counter()
    for position in with_few_layouts(200):
        guesser = Guesser(analyze(position))
        if chain := guesser.fifty_fifties:
            assert guesser.best.cell in chain
            assert {guesser.analysis.risk(cell) for cell in chain} == {0.5}
            lengths[len(chain)] += 1
    assert min(lengths[2], lengths[4]) > 5


@pytest.mark.parametrize(
    ("text", "mines", "certain", "pseudo"),
    [
        ("1### #### ####", 3, "", ""),
        ("#1_ #1_", 1, "(1,1) (1,2)", "(1,1) (1,2)"),
        ("2##3# ##### 2#321 111__", 6, "(1,2) (2,2) (4,2) (5,2)", ""),
        ("##1 ##2 12#", 3, "", "(2,1) (1,2) (2,2)"),
    ],
    ids=["none", "pair", "chain", "block"],
)
def test_50_50s(text, mines, certain, pseudo):
    odds = odds_of(Position.from_text("\n".join(text.split()), mines))
    found = unresolvable(odds), pseudo_50_50s(odds)
    assert [" ".join(map(odds.grid.name, cells)) for cells in found] == [certain, pseudo]


def test_each_branch_of_a_guess_has_the_right_chance_and_risks():
    for position in small_stuck_positions()[:80]:
        odds, layouts = odds_of(position), brute_force.fitting_layouts(position)
        xy, unknown = position.grid.xy, odds.known.bits.cells(odds.known.unknown)
        for cell in unknown:
            groups, branches = Branches(odds).of(cell)
            parts = [part for _, part in sorted(by_number(layouts, xy(cell), position).items())]
            assert len(parts) == 1 or cell not in odds.dead
            for branch, part in zip(branches, parts, strict=True):
                assert branch.chance == pytest.approx(len(part) / len(layouts))
                risks = {c: r for group, r in zip(groups, branch.risks, strict=True) for c in group}
                for other in set(unknown) - {cell}:
                    expected = sum(xy(other) in layout for layout in part) / len(part)
                    assert risks.get(other, branch.interior_risk) == pytest.approx(expected)


def test_branches_on_expert_agree_with_solving_again():
    for position in stuck_positions(range(6)):
        odds = odds_of(position)
        cell = min(odds.frontier, key=odds.risk)
        found = sum(odds.known.mines >> 8 * (cell + step) & 1 for step in odds.grid.offsets)
        groups, branches = Branches(odds).of(cell)
        for branch in branches:
            glyphs = bytearray(position.glyphs)
            glyphs[cell] = b"_12345678"[found + branch.around]
            after = analyze(Position(position.grid, position.mines, bytes(glyphs)))
            assert branch.risks == pytest.approx([after.risk(group[0]) for group in groups])


def test_the_chance_of_a_pattern():
    rng = Random(1)
    for position in small_stuck_positions()[:150]:
        odds, layouts = odds_of(position), brute_force.fitting_layouts(position)
        unknown = odds.known.bits.cells(odds.known.unknown)
        *mines, safe = rng.sample(unknown, min(3, len(unknown)))
        cells = [position.grid.xy(cell) for cell in (*mines, safe)]
        fitting = sum(each.intersection(cells) == set(cells[:-1]) for each in layouts)
        assert odds.chance(mines, [safe]) == fitting / len(layouts)


def test_lookahead_alone_wins_more_than_lowest_risk():
    gain = 0
    for position in with_few_layouts(200):
        guesser = Guesser(analyze(position))
        wins_after, layouts = guesser._endgame.wins_after, guesser._endgame.layouts
        best = guesser._lookahead.best() or guesser.safest
        gain += (wins_after(best) - wins_after(guesser.safest)) / layouts
    assert gain > 5


@settings(max_examples=300)
@given(brute_force.small_positions)
def test_flags_change_no_move(position):
    bare = Position(position.grid, position.mines, position.glyphs.replace(b"F", b"#"))
    assert best_move(analyze(position)) == best_move(analyze(bare))


def test_autoplay_makes_the_moves_that_analyze_names(monkeypatch):
    """So `analyze --stream` is as strong, though it knows nothing of the earlier positions."""
    guesses = []

    def reveal(playout, cell, reveal=Playout.reveal):
        if playout.known.shown:
            guesses.append(cell)
            assert best_move(analyze(playout.position())) == cell
        return reveal(playout, cell)

    monkeypatch.setattr(Playout, "reveal", reveal)
    autoplay.tally(Options(LEVELS["expert"], Deal.SAFE), range(60))
    assert len(guesses) > 150


def test_at_the_work_limit_each_method_gives_way_to_the_next(monkeypatch):
    position = next(p for p in small_stuck_positions() if odds_of(p).solutions.layouts() > 100)
    methods = [Guesser(analyze(position)).best.method]
    for limit in ("ENDGAME_STEPS", "LOOKAHEAD_STEPS"):
        monkeypatch.setattr(budget, limit, 0)
        methods.append(Guesser(analyze(position)).best.method)
    assert methods == [Method.ENDGAME, Method.LOOKAHEAD, Method.LOWEST_RISK]


def test_a_position_too_large_to_count_gets_the_lowest_estimate():
    analysis = analyze(lattice(30)[0], steps=1000)
    best = Guesser(analysis).best
    assert best.method is Method.LOWEST_RISK
    assert analysis.risk(best.cell) <= min(analysis.frontier.values())


def test_the_best_guess_is_as_good_as_itself_and_the_riskiest_is_not():
    for position in stuck_positions(range(8)):
        guesser = Guesser(analysis := analyze(position))
        assert guesser.as_good(guesser.best.cell)
        riskiest = max(analysis.frontier, key=analysis.risk)
        assert analysis.risk(riskiest) < 0.7 or not guesser.as_good(riskiest)


def test_lookahead_never_passes_over_a_safest_cell_that_scores_higher():
    compared = 0
    for position in stuck_positions(range(40)):
        guesser = Guesser(analyze(position))
        if guesser.best.method is Method.LOOKAHEAD and guesser.safest in guesser.analysis.frontier:
            safest, best = guesser.prospect(guesser.safest), guesser.prospect(guesser.best.cell)
            assert safest.dead or safest.score <= best.score
            compared += 1
    assert compared > 20


def test_in_a_row_the_guess_is_away_from_the_end_of_the_covered_stretch():
    position = Position.from_text("_1" + "#" * 38, 8)
    assert 6 <= position.grid.xy(best_move(analyze(position)))[0] <= 38


def test_a_huge_board_is_guessed_by_lookahead_too():
    game = Game.on(deal(300, 300, 20_000, kind="safe", first=(1, 1), seed=2))
    game.reveal(1, 1)
    assert Guesser(analyze(game.position)).best.method is Method.LOOKAHEAD
