#!/usr/bin/env python3
# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""Draws docs/speed.svg from the first table of docs/performance.md. It needs matplotlib."""

import importlib
import itertools
from pathlib import Path

DOCS = Path(__file__).resolve().parents[1] / "docs"
SERIES = {"ITK or elastix": ("ITK or elastix", "#9aa0a6"), "Host to host": ("OclImaging", "#1a73e8")}


def read_first_table(page: Path) -> list[dict[str, str]]:
    lines = itertools.dropwhile(lambda line: not line.startswith("|"), page.read_text().splitlines())
    titles, _, *rows = ([cell.strip() for cell in line.split("|")] for line in itertools.takewhile(bool, lines))
    return [dict(zip(titles, row, strict=True)) for row in rows]


def main() -> None:
    # Imported by name, because nothing else needs it installed.
    pyplot = importlib.import_module("matplotlib.pyplot")
    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "OclImaging", "font.size": 9})
    rows = read_first_table(DOCS / "performance.md")
    figure, axes = pyplot.subplots(figsize=(8, 4), layout="constrained")
    for place, (column, (label, colour)) in enumerate(SERIES.items()):
        times = [float(row[column].replace(",", "")) for row in rows]
        bars = axes.barh([line + 0.4 * place - 0.2 for line in range(len(rows))], times, 0.4, label=label, color=colour)
        axes.bar_label(bars, [row[column] for row in rows], padding=3)
    axes.set_yticks(range(len(rows)), [row["Work"] for row in rows])
    axes.set(xscale="log", xlim=(10, 1e5), xlabel="Milliseconds, on a logarithmic scale")
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    figure.savefig(DOCS / "speed.svg", metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main()
