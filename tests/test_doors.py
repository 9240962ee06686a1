"""Imports inside functions keep the start quick, but only at the doors that the manual names."""

import ast
import re

from tests.support.commands import ROOT

PACKAGE = ROOT / "minesweeper_tui"


def late_importers():
    for path in PACKAGE.rglob("*.py"):
        for function in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(function, ast.FunctionDef) and any(
                isinstance(node, ast.Import | ast.ImportFrom) for node in ast.walk(function)
            ):
                yield path.relative_to(PACKAGE).as_posix(), function.name


def test_every_late_import_is_at_a_named_door():
    manual = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    doors = re.findall(r"(?m)^\| `([\w/]+\.py)`, `(\w+)` \|", manual)
    assert sorted(late_importers()) == sorted(doors)
