"""Input past the limits is refused in one short line, with little memory and little work."""

import subprocess

import pytest

from tests.support.commands import PROGRAM, ROOT

resource = pytest.importorskip("resource")


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (500 << 20, 500 << 20))
    resource.setrlimit(resource.RLIMIT_CPU, (4, 4))


def capped(*arguments, stdin=subprocess.DEVNULL):
    command = [*PROGRAM, *map(str, arguments)]
    options = {"capture_output": True, "text": True, "timeout": 60}
    return subprocess.run(command, cwd=ROOT, stdin=stdin, preexec_fn=cap, **options)


def cause(result):
    assert result.returncode == 2
    (line,) = result.stderr.splitlines()
    assert len(line) < 300
    return line


def test_an_endless_line_to_the_stream():
    with open("/dev/zero", "rb") as endless:
        assert "line 1 is too long" in cause(capped("analyze", "-", "--stream", stdin=endless))


@pytest.mark.parametrize("between", ["\n", " "])
def test_a_large_layout_with_one_bad_character_as_an_argument(between):
    rows = ["*_" * 150] * 159 + ["*_" * 149 + "*Z"]
    assert "cell 300: 'Z'" in cause(capped("analyze", between.join(rows)))


@pytest.mark.parametrize("side", [2500, 4000, 7000])
def test_a_board_far_past_the_largest(side, tmp_path):
    (tmp_path / "huge").write_text(("*_" * (side // 2) + "\n") * side)
    assert "1000" in cause(capped("analyze", tmp_path / "huge"))


def test_the_largest_board_is_read(tmp_path):
    (tmp_path / "large").write_text(("x..." * 250 + "\n") * 1000)
    assert (
        capped("export", tmp_path / "large", "--format", "text").stdout
        == ("*___" * 250 + "\n") * 1000
    )
