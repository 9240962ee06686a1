"""The manual is true. `pytest --snapshot-update tests/test_docs.py` writes its output anew."""

import doctest
import re
import shlex
import shutil
import tomllib
from contextlib import closing
from pathlib import Path

import pytest

from minesweeper_tui.storage.store import Store
from minesweeper_tui.ui.keys import Command
from minesweeper_tui.ui.settings import Settings
from tests.support import in_process
from tests.support.commands import ROOT
from tests.tools import keys_page
from tests.tools.staging import career

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]
EXAMPLE = re.compile(r"^\$ (.*)\n((?:(?!\$ |```).*\n)*)", re.MULTILINE)
PROMPT = re.compile(r"^(Move(?: \(.*\))?:) ?(.*)$", re.MULTILINE)
VARYING = re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d|[\d,.]+ games a second")


def read(page):
    return page.read_text(encoding="utf-8")


def hold_to(page, text, request):
    if (
        VARYING.sub("", read(page)) != VARYING.sub("", text)
        and request.config.option.snapshot_update
    ):
        page.write_text(text, encoding="utf-8")
    assert VARYING.sub("", read(page)) == VARYING.sub("", text)


def run(example):
    """An example with the output that it really has. `cat` of a new file writes that file."""
    (program, *arguments), shown = shlex.split(example[1]), example[2]
    if program == "cat":
        if not (file := Path(arguments[0])).exists():
            file.write_text(shown)
        return f"$ {example[1]}\n{file.read_text()}"
    answers = [answer for _, answer in PROMPT.findall(shown)]
    result = in_process.minesweeper(*arguments, typed="".join(f"{each}\n" for each in answers))
    assert result.returncode == 0, result.stderr
    output = PROMPT.sub(lambda prompt: f"{prompt[1]} {answers.pop(0)}", result.stdout)
    return f"$ {example[1]}\n" + re.sub(" +\n", "\n", result.stderr + output)


@pytest.mark.parametrize(
    "page", [p for p in PAGES if EXAMPLE.search(read(p))], ids=lambda p: p.name
)
def test_the_examples_have_their_real_output(page, home, tmp_path, monkeypatch, request):
    with closing(Store(str(home))) as store:
        for session in career("beginner", 10):
            store.leave(session)
    (tmp_path / "screenshots").mkdir()
    shutil.copy(ROOT / "screenshots" / "shot.png", tmp_path / "screenshots")
    monkeypatch.setattr(in_process, "ROOT", tmp_path)
    monkeypatch.chdir(tmp_path)
    hold_to(page, EXAMPLE.sub(run, read(page)), request)


def test_the_page_of_keys_is_made_from_the_tables_and_names_every_command(request):
    hold_to(DOCS / "keys.md", text := keys_page.page(), request)
    assert set(Command) <= set(re.findall(r"[a-z-]+", text))


def test_the_settings_shown_are_all_the_defaults_and_the_keys_take_none_away():
    defaults, keys = map(
        tomllib.loads, re.findall(r"```toml(.*?)```", read(DOCS / "settings.md"), re.S)
    )
    assert {*defaults, "keys"} == set(Settings._fields)
    assert Settings().from_file(defaults) == (Settings(), [])
    changed, mistakes = Settings().from_file(keys)
    assert not mistakes
    assert {c for c in Command if changed.keys[c] != c.own_keys} == set(keys["keys"])


def test_every_command_is_in_the_manual():
    commands = re.findall(r"^  ([a-z]+)  ", in_process.minesweeper("help").stdout, re.MULTILINE)
    manual = "".join(map(read, PAGES))
    assert len(commands) > 10
    assert [each for each in commands[1:] if f"minesweeper {each}" not in manual] == []


def test_the_library_examples_run():
    text = read(DOCS / "library.md").replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, "library.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted > 0
    assert failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"]\((?!http)([^)#]+)#?([^)]*)", read(page)):
        target = page.parent / name
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", read(target), re.MULTILINE)
            assert anchor in [each.lower().replace(" ", "-") for each in headings], name
