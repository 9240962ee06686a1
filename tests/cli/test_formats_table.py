import pytest

from tests.support.in_process import minesweeper


@pytest.mark.parametrize("command", ["export", "generate"])
def test_the_help_lists_the_formats_that_can_be_written(command):
    assert "{mbf,rawvf,position,tatham,mine,hex,text}" in minesweeper(command, "--help").stdout
