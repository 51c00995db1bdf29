#!/usr/bin/env python3
# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""Draws docs/images/speed.svg from the tables that run-all prints. It needs matplotlib."""

import argparse
import importlib
from pathlib import Path

from tables import PAGE, find_sections, parse_table

SERIES = [("ITK or elastix", "#9aa0a6"), ("OclImaging", "#1a73e8")]


def read_times(file: Path) -> dict[str, list[float]]:
    """For each kind of work, the milliseconds of each series."""
    sections = find_sections(file.read_text())
    times = {
        row["Work"]: [float(row[column].replace(",", "")) for column in ("ITK, ms", "Host to host, ms")]
        for row in parse_table(sections["filters"])
    }
    for row in parse_table(sections["registration"]):
        if row["Speed-up"]:
            times[f"Registration: {row['Case']}"] = [1000 * float(row[key]) for key in ("elastix, s", "elastix-ocl, s")]
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", type=Path, nargs="?", default=PAGE, help="default: the performance page")
    times = read_times(parser.parse_args().tables)
    # Imported by name, because nothing else needs it installed.
    pyplot = importlib.import_module("matplotlib.pyplot")
    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "OclImaging", "font.size": 9})
    figure, axes = pyplot.subplots(figsize=(8, 4), layout="constrained")
    for place, (label, colour) in enumerate(SERIES):
        lines = [line + 0.4 * place - 0.2 for line in range(len(times))]
        bars = axes.barh(lines, [pair[place] for pair in times.values()], 0.4, label=label, color=colour)
        axes.bar_label(bars, [f"{pair[place]:,.0f}" for pair in times.values()], padding=3)
    axes.set_yticks(range(len(times)), list(times))
    axes.set(xscale="log", xlim=(10, 1e5), xlabel="Milliseconds, on a logarithmic scale")
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    figure.savefig(PAGE.parent / "images/speed.svg", metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main()
