"""windows-curses is asked for, and advised, just where it has a wheel."""

import tomllib

import pytest
from packaging.requirements import Requirement

from minesweeper_tui.cli.launch import curses_advice
from tests.support.commands import ROOT

BUILDS = {"AMD64": "", "x86": "-32", "ARM64": "-arm64"}


def required(platform, implementation, version, machine):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    (requirement,) = (Requirement(each) for each in project["dependencies"] if "curses" in each)
    return requirement.marker.evaluate(
        {
            "sys_platform": platform,
            "platform_python_implementation": implementation,
            "python_version": version,
            "platform_machine": machine,
        }
    )


@pytest.mark.parametrize("machine", BUILDS)
@pytest.mark.parametrize("minor", range(11, 17))
@pytest.mark.parametrize("implementation", ["CPython", "PyPy"])
def test_the_marker_and_the_advice_follow_the_wheels(implementation, minor, machine):
    has_wheel = implementation == "CPython" and minor <= 14 and machine != "ARM64"
    assert required("win32", implementation, f"3.{minor}", machine) == has_wheel
    advice = curses_advice(implementation.lower(), f"3.{minor}{BUILDS[machine]}")
    assert ("pip install" in advice) == has_wheel


@pytest.mark.parametrize("platform", ["linux", "darwin", "cygwin"])
def test_other_platforms_need_nothing(platform):
    assert not required(platform, "CPython", "3.12", "AMD64")


def test_a_free_threaded_python_is_not_sent_to_pip():
    assert curses_advice("cpython", "3.14t") == "it needs the standard x64 Python, 3.11 to 3.14"
