"""Positions that are cut from a larger board, and others without a total."""

import json
from random import Random

import pytest

import minesweeper_tui as ms
from tests.support.in_process import minesweeper, refusal


def analyze(text, *arguments):
    return minesweeper("analyze", "-", *arguments, typed=text)


def seeded_cut(seed):
    """A window on a game in progress: its text, its cut sides, and the mines in it."""
    rng, size = Random(seed), 12
    cells = [(x, y) for y in range(size) for x in range(size)]
    mines = set(rng.sample(cells, 26))

    def around(x, y):
        return [(a, b) for a, b in cells if abs(a - x) < 2 and abs(b - y) < 2]

    shown, waiting = {}, rng.sample([cell for cell in cells if cell not in mines], 30)
    for cell in waiting:
        if cell not in shown:
            shown[cell] = len(mines.intersection(around(*cell)))
            waiting += [] if shown[cell] else around(*cell)
    width, height = rng.randint(4, 8), rng.randint(4, 8)
    left, top = rng.randint(0, size - width), rng.randint(0, size - height)
    rows = [
        "".join(str(shown.get((left + x, top + y), "#")) for x in range(width))
        for y in range(height)
    ]
    room = {"top": top, "bottom": size - top - height, "left": left, "right": size - left - width}
    sides = ",".join(side for side, cells in room.items() if cells)
    return "\n".join(rows).replace("0", "_"), sides, {(x - left + 1, y - top + 1) for x, y in mines}


def test_with_the_true_sides_cut_no_piece_is_refused_or_misjudged():
    judged = 0
    for seed in range(40):
        text, sides, mines = seeded_cut(seed)
        answer = json.loads(analyze(text, "--cut", sides, "--json", "--explain").stdout)
        for found in (answer, *answer["steps"]):
            assert mines.isdisjoint(map(tuple, found["safe"])), seed
            assert mines.issuperset(map(tuple, found["mines"])), seed
        judged += len(answer["safe"] + answer["mines"])
    assert judged > 100


def test_only_the_named_sides_are_cut():
    def safe(sides):
        return json.loads(analyze("11#\n###", "--cut", sides, "--json").stdout)["safe"]

    assert safe("right,bottom") == [[3, 1], [3, 2]]
    assert safe("left") == safe("all") == []


def test_an_answer_that_leans_on_an_edge_says_so():
    assert "--cut all" in " ".join(analyze("11#\n###").stdout.split())
    assert "--cut all" in analyze("11#\n###", "--json").stderr
    assert "--cut" not in analyze("###\n#8#\n###").stdout
    assert "--cut" not in analyze("11#\n###", "--mines", 1).stdout


def test_a_refusal_names_the_option_only_if_it_would_help():
    assert "--cut all" in refusal("analyze", "-", typed="4#\n##")
    assert "--cut" not in refusal("analyze", "-", typed="4x3x1\n___#\n_1_#\n___#")


def test_a_cut_piece_makes_no_use_of_a_total():
    result = analyze("2x2x1\n4#\n##\n", "--cut", "all", "--stream")
    assert json.loads(result.stdout)["probabilities"] is None
    assert "total is not used" in result.stderr
    assert "no mine total is used" in analyze("4#\n##", "--cut", "all", "--mines", 99).stdout


@pytest.mark.parametrize("command", ["analyze", "study"])
@pytest.mark.parametrize("sides", ["up", "", "top,"])
def test_an_unknown_side_is_refused(command, sides):
    assert "--cut takes all" in refusal(command, "-", "--cut", sides, typed="1#")


def test_without_a_total_safe_cells_and_mines_have_reasons():
    reasons = analyze("_1#1###").stdout.partition("Mines (1)")[2].partition("\n")[2]
    assert "cell 3, is a mine" in " ".join(reasons.split())
    assert "cell 5, is safe" in " ".join(reasons.split())


# Were the left side an edge, the first 1 would leave the third column safe.
PIECE = "minesweeper_tui position\ncut: left\n11#\n###\n"
THIRD_COLUMN = [[3, 1], [3, 2]]


@pytest.mark.parametrize("how", ["--json", "--stream"])
def test_the_text_keeps_the_cut_and_the_option_beats_it(how):
    def answer(*options):
        return json.loads(analyze(PIECE, how, "--explain", *options).stdout)

    assert answer()["safe"] == answer()["steps"] == answer("--mines", 1)["safe"] == []
    assert answer("--cut", "right")["safe"] == answer("--cut", "none")["safe"] == THIRD_COLUMN


def test_the_report_goes_by_the_cut_in_the_text():
    assert "Safe (0)" in analyze(PIECE).stdout
    assert "no steps" in analyze(PIECE, "--explain").stdout


def test_in_a_stream_a_cut_line_holds_for_one_position():
    whole = "3x2x1\n11#\n###\n"
    text = f"cut: left\n{whole}{whole}{PIECE}{whole}3x2x1\ncut: left\n11#\n###\ncut: top\n"
    *answers, last = map(json.loads, analyze(text, "--stream").stdout.splitlines())
    assert [each["safe"] for each in answers] == [[], THIRD_COLUMN, [], THIRD_COLUMN, []]
    assert "no rows" in last["error"]


def test_the_library_misjudges_no_piece_that_names_its_cut():
    judged = 0
    for seed in range(40):
        text, sides, mines = seeded_cut(seed)
        position = ms.read(f"cut: {sides}\n{text}").position
        assert position.rows() == text.split()
        for found in (ms.analyze(position), *ms.explain(position)):
            assert mines.isdisjoint(found.safe), seed
            assert mines.issuperset(found.mines), seed
            judged += len(found.safe)
    assert judged > 100


def test_only_our_own_format_takes_a_piece():
    assert minesweeper("export", "-", "--format", "position", typed=PIECE).stdout == PIECE
    with_total = "3x2x1\ncut: left\n11#\n###"
    assert "cut sides" in refusal("export", "-", "--format", "mine", typed=with_total)
    assert "no layout" in refusal("export", "-", "--format", "text", typed=with_total)


CORNER = "###F1\n###41\n2F#2_\n12211\n111_1\n"


def test_the_mines_left_settle_a_last_corner():
    options = "--cut", "bottom,right", "--left", 4
    result = analyze(CORNER, *options, "--json")
    answer = json.loads(result.stdout)
    assert (answer["safe"], answer["mines"]) == ([[1, 1], [2, 1]], [[3, 1], [3, 2], [3, 3]])
    assert (answer["probabilities"][1], answer["exact"]) == ([0.5, 0.5, 1, None, None], True)
    assert "trusts the flags" in result.stderr
    assert "trusts the flags" in analyze(CORNER, *options, "--explain").stdout


def test_a_number_that_may_touch_a_flag_beyond_the_cut_proves_nothing():
    result = analyze("##1", "--cut", "right", "--left", 1, "--json")
    answer = json.loads(result.stdout)
    assert (answer["safe"], answer["mines"], answer["exact"]) == ([], [], False)
    assert "(3,1)" in result.stderr or "cell 3" in result.stderr


def test_with_the_true_mines_left_no_piece_is_refused_or_misjudged():
    judged = 0
    for seed in range(40):
        text, sides, mines = seeded_cut(seed)
        rows = text.split()
        left = sum(0 < x <= len(rows[0]) and 0 < y <= len(rows) for x, y in mines)
        if left:
            options = "--cut", sides or "none", "--left", left, "--json", "--explain"
            answer = json.loads(analyze(text, *options).stdout)
            assert mines.isdisjoint(map(tuple, answer["safe"])), seed
            assert mines.issuperset(map(tuple, answer["mines"])), seed
            judged += len(answer["safe"] + answer["mines"])
    assert judged > 100


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--left", 4, "--mines", 6), "not allowed with"),
        (("--left", 4, "--stream"), "does not go with --stream"),
        (("--left", 0), "from 1 up"),
        (("--left", 3), "cannot be 3"),
        (("--left", 7), "cannot be 7"),
    ],
)
def test_mines_left_that_clash_are_refused(options, cause):
    assert cause in refusal("analyze", "-", "--cut", "bottom,right", *options, typed=CORNER)


@pytest.mark.parametrize("covered", ".xX")
def test_a_piece_may_have_another_mark_for_covered(covered):
    text = "0001#\n0001#\n0012#\n012##\n".replace("#", covered)
    for result in analyze(text, "--cut", "all", "--json"), analyze(f"cut: all\n{text}", "--json"):
        ours = analyze(text.replace(covered, "#"), "--cut", "all", "--json")
        assert result.stdout == ours.stdout
        assert "as a covered cell" in result.stderr
    answer = json.loads(analyze(text, "--cut", "bottom", "--json").stdout)
    assert [5, 3] in answer["safe"]


def test_a_refusal_of_other_marks_names_its_true_cause():
    assert "--cut" in refusal("analyze", "-", typed="0001.\n0001.\n0012.\n012..")
    assert "write 0 for each" in refusal("analyze", "-", typed="   1.\n 111\n12...\n.....")


def test_mines_that_have_a_flag_are_counted_and_not_listed():
    assert "\nMines (2): cell 4, 1 with a flag\n" in analyze("4x1x2\nF11#").stdout
