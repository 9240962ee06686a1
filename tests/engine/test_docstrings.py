"""The declared API explains itself."""

import re

import pytest

from minesweeper_tui import engine
from tests.support.commands import ROOT


def declared():
    """The exported names, and their methods and properties that the library's page mentions."""
    page = (ROOT / "docs" / "library.md").read_text(encoding="utf-8")
    mentioned = set(re.findall(r"\.([a-z]\w*)", page))
    for name in engine.__all__:
        owner = getattr(engine, name)
        yield pytest.param(owner, id=name)
        for member in sorted(mentioned & vars(owner).keys()):
            value = getattr(owner, member)
            if callable(value) or isinstance(value, property):
                yield pytest.param(value, id=f"{name}.{member}")


@pytest.mark.parametrize("public", list(declared()))
def test_a_public_name_has_a_docstring(public):
    assert re.fullmatch(r"(?s)[A-Z].*\.\s*", public.__doc__ or "")
