"""Measuring a command."""

import sys

import pytest

from benchmarks.commands import measure_command

MEGABYTE = 2**20


def test_peak_memory_is_the_commands_and_not_the_callers():
    held = b"x" * 300 * MEGABYTE
    cost = measure_command([sys.executable, "-c", f"b'x' * {100 * MEGABYTE}"])
    assert 100 * MEGABYTE < cost.peak_bytes < len(held)


def test_a_failure_shows_the_commands_message():
    with pytest.raises(SystemExit, match="\nno luck"):
        measure_command([sys.executable, "-c", "raise SystemExit('no luck')"])
