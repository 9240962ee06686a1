import json
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper_tui.engine import InputError, Layout
from minesweeper_tui.formats.catalogue import read, write
from tests.formats.test_samples import SAMPLES
from tests.support.in_process import minesweeper
from tests.support.replays import avf, events, evf, rmv

WIN = "lc lr 1 3, rc rr 1 1, rc lc lr rr 2 2, lc lr 4 1, lc lr 4 3"
BINARY = {
    "a.avf": avf,
    "1.rmv": rmv,
    "2.rmv": partial(rmv, version=2),
    "3.evf": partial(evf, version=3),
    "4.evf": evf,
    "converted.evf": partial(evf, summary=0xE8),
}


def rawvf(clicks, player=b"Ann"):
    lines = "".join(f"{ms / 1000:.2f} {kind} ({x} {y})\n" for ms, kind, x, y in events(clicks))
    return b"Player: %s\nWidth: 4\nHeight: 3\nBoard:\n*000\n000*\n0000\n" % player + lines.encode()


EVERY = BINARY | {"a.rawvf": rawvf}
ANSWERS = SAMPLES / "replays" / "expected.json"
EXPECTED = json.loads(ANSWERS.read_text()) if ANSWERS.exists() else {}


def figures(data):
    result = read(data).session().current_result()
    return result.outcome, result.ms, result.clicks


@pytest.mark.parametrize("name", EVERY)
def test_every_format_gives_the_same_game_by_content_alone(name):
    data = EVERY[name](WIN)
    assert read(data).layout == Layout.from_text("*___ ___* S___")
    assert figures(data) == ("won", 1200, 5)


@pytest.mark.parametrize("name", EXPECTED)
def test_a_real_replay_gives_its_figures(name):
    answer = EXPECTED[name]
    found = figures((ANSWERS.parent / name).read_bytes())
    assert found == (answer["outcome"], round(1000 * answer["time_s"]), answer["clicks"])


@pytest.mark.parametrize(
    ("clicks", "actions"),
    [
        ("rc lc lr rr 2 2", "chord"),
        ("rc lc rr lr 2 2", "chord"),
        ("lc rc rr lr 2 2", "chord"),
        ("rc cc lr rr 2 2", "chord"),
        ("rc lc lr lc lr rr 2 2", "chord chord"),
        ("lc rc rr rc rr lr 2 2", "chord chord"),
        ("rc 9 9, lc lr rr 2 2", "chord"),
        ("rc 1 1, lc lr rr 2 2", "flag chord"),
        ("rc rr rc lc lr rr 2 2", "flag chord"),
        ("r l l r 2 2", "chord"),
        ("rc rr 9 9", "miss"),
    ],
)
def test_a_chord_is_one_click_whichever_button_is_first(clicks, actions):
    moves = read(evf(f"lc lr 1 3, {clicks}")).moves
    assert [move.action for move in moves[1:]] == actions.split()


def test_a_right_press_on_a_number_flags_nothing_where_it_is_released():
    contents = read(rawvf("lc lr 1 3, rc 2 2, rr 1 1"))
    assert (len(contents.moves), str(contents.position).count("F")) == (2, 0)


@pytest.mark.parametrize("filler", [b"", b"\4\x0b", b"\x09\0\1\5\5\5\0\7\7\3"])
@pytest.mark.parametrize("column", [1, 17, 20, 33, 60])
def test_an_avf_can_begin_in_any_column(column, filler):
    contents = read(avf(f"lc lr {column} 3, rc rr 1 1", width=60, filler=filler))
    grid = contents.layout.grid
    assert [grid.xy(move.cell) for move in contents.moves] == [(column, 3), (1, 1)]


def test_freesweeper_keeps_thousandths():
    data = avf(WIN, thousandths=7)
    assert (figures(data), read(data).player) == (("won", 1207, 5), "Ann")


@pytest.mark.parametrize("settings", [0, 0x80])
def test_an_evf_has_question_marks_only_if_its_ending_needs_them(settings):
    without = WIN.replace("lc lr 4 1", "rc rr rc rr lc lr 4 1, rc rr 4 2")
    without = without.replace("rc rr 1 1", "rc rr rc rr rc rr 1 1")
    needed = WIN.replace("lc lr 4 1", "rc rr rc rr rc rr lc lr 4 1")
    assert figures(evf(without, settings=settings))[0] == "won"
    assert figures(evf(needed, settings=settings))[0] == "won"


@pytest.mark.parametrize("name", EVERY)
@pytest.mark.parametrize(
    ("written", "player"),
    [
        ("弐設 Zoë", "弐設 Zoë"),
        ("me :) :D", "me :) :D"),
        ("\x1b[2JAnn\7", "[2JAnn"),
        ("n" * 200, "n" * 60),
        ("", None),
    ],
)
def test_the_player_is_short_printable_text(name, written, player):
    written = written.encode("gb18030" if name == "a.avf" else "utf-8")
    assert read(EVERY[name](WIN, written)).player == player


def test_the_player_is_in_the_json_and_in_an_export(tmp_path):
    (tmp_path / "a.evf").write_bytes(evf(WIN))
    assert json.loads(minesweeper("replay", tmp_path / "a.evf", "--json").stdout)["player"] == "Ann"
    assert read(write(read(evf(WIN)), "rawvf")).player == "Ann"


@pytest.mark.parametrize("name", BINARY)
def test_every_truncation_is_refused(name):
    data = BINARY[name](WIN)
    for length in range(len(data)):
        with pytest.raises(InputError, match="cut short" if length > 60 else None) as refusal:
            read(data[:length], name)
        assert len(str(refusal.value)) < 160


@given(st.sampled_from(list(BINARY)), st.data())
def test_a_spoilt_replay_is_read_or_refused_in_plain_text(name, data):
    spoilt = bytearray(BINARY[name](WIN))
    spoilt[data.draw(st.integers(0, len(spoilt) - 1))] = data.draw(st.integers(0, 255))
    try:
        message = read(bytes(spoilt), name).player or ""
    except InputError as error:
        message = str(error)
    assert message.isprintable()


@pytest.mark.parametrize("name", EVERY)
def test_an_oversized_replay_is_refused(name):
    with pytest.raises(InputError, match="limit of 16 MB for a replay"):
        read(EVERY[name](WIN) + b"0.00 mv (1 1)\n" * 1_200_000, name)


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.evf", evf(WIN, mode=11), "recursive"),
        ("a.evf", evf(WIN, version=2), "version 2; only 3 and 4"),
        ("a.evf", evf(WIN).replace(b"id\x81", b"id\x83"), "says 2 mines, but the board has 3"),
        ("a.rmv", rmv(WIN, mode=11), "recursive chords or flags"),
        ("a.rmv", rmv(WIN, version=2, mode=13), "recursive chords or flags"),
        ("a.rmv", b"*rmv\0\3", "version 3; only 1 and 2"),
        ("a.avf", avf(WIN).replace(b"\x09\0\1", b"\x0a\0\1"), "unknown kind 10"),
    ],
)
def test_a_replay_that_cannot_be_played_is_refused_with_the_cause(name, data, cause):
    with pytest.raises(InputError, match=cause):
        read(data, name)
