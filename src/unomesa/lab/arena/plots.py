"""Figures with their intervals, drawn by Matplotlib."""

from __future__ import annotations

from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from unomesa.lab.arena.tally import Estimate
from unomesa.text import UserError

FORMATS = (".png", ".svg", ".pdf")


def intervals(
    named: Sequence[tuple[str, Estimate]], unit: str, even: float, path: str | Path | None
) -> Any:
    """A point and a bar for each name, from the top down, and a line at `even`."""
    if find_spec("matplotlib") is None:
        raise UserError("needs_extra", extra="plot")
    from matplotlib.figure import Figure

    figure = Figure((7, 1 + 0.4 * len(named)), layout="constrained")
    axes, places = figure.subplots(), range(len(named))
    values, lows, highs = zip(*(estimate for _, estimate in named), strict=True)
    axes.axvline(even, color="0.7", linewidth=1)
    axes.hlines(places, lows, highs, linewidth=6, alpha=0.35)
    axes.plot(values, places, "o")
    axes.set_yticks(places, [name for name, _ in named], parse_math=False)
    axes.set(xlabel=unit, ylim=(len(named) - 0.5, -0.5))
    axes.grid(axis="x", color="0.92")
    axes.set_axisbelow(True)
    if path is not None:
        figure.savefig(path)
    return figure
