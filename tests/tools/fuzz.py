"""Fuzz the readers. It needs `pip install atheris`, and takes libFuzzer's options:

python -m tests.tools.fuzz -max_total_time=120
"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["minesweeper_tui"]):
    from minesweeper_tui.engine import InputError, Layout
    from minesweeper_tui.formats import catalogue, own, text
    from minesweeper_tui.formats.catalogue import FORMATS
    from minesweeper_tui.formats.contents import Contents
    from minesweeper_tui.formats.grid_text import table

NAMES = ("", "a.mbf", "a.mine")


def read_and_write(data):
    try:
        contents = catalogue.read(data, NAMES[len(data) % len(NAMES)])
        for name in ("position", "mine", *FORMATS) if contents.visible().grid.area < 2000 else ():
            catalogue.read(catalogue.write(contents, name))
        for read in own.stream(text.decode(data).split("\n")):
            read()
    except InputError as error:
        if not str(error).isprintable():
            raise


def main():
    contents = Contents(Layout.from_text("*___ ___* _S__"))
    screen = f"Mines 2   Time 0:00\n{table(contents.visible().rows())}\nYou lose".encode()
    with tempfile.TemporaryDirectory() as corpus:
        for number, data in enumerate([screen, *(catalogue.write(contents, n) for n in FORMATS)]):
            Path(corpus, str(number)).write_bytes(data)
        atheris.Setup([*sys.argv, "-timeout=5", corpus], read_and_write)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
