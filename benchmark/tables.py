# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""Turns the output of one of run-all's measurements into its table of docs/performance.md."""

import argparse
import csv
import re
import statistics
from pathlib import Path

Row = dict[str, str]

PAGE = Path(__file__).resolve().parents[1] / "docs/performance.md"
FILTERS = {
    "W1": "W1: Gaussian smoothing, sigma 2",
    "W1-sigma32": "W1: Gaussian smoothing, sigma 32",
    "W2": "W2: linear resampling",
    "W3": "W3: cubic resampling through a B-spline",
    "W4-generic": "W4: Generic pyramid",
    "W4-standard": "W4: standard pyramid",
}
SLICES = {
    "ProtonDensity-slice+0": "Proton density",
    "ProtonDensity-slice+30": "Proton density, axes at 30°",
    "T1-slice+0": "T1",
    "T1-slice-30": "T1, axes at -30°",
}
SERIES = {"Heart": "Heart", "Lung-rigid-bones": "Lung with rigid bones"}
SHAPES = {"W1": "W1", "W2": "W2", "W3": "W3", "W4-generic": "W4, Generic", "W4-standard": "W4, standard"}
ANGLES = {"W2-about-x": "About x", "W2-about-y": "About y", "W2": "About z", "W2-oblique": "About the diagonal"}


def parse_table(text: str) -> list[Row]:
    """The rows of the Markdown tables in the text, which all have the same titles."""
    lines = (line.split("|")[1:-1] for line in text.splitlines() if line.startswith("|"))
    titles, rule, *rows = ([cell.strip() for cell in line] for line in lines)
    return [dict(zip(titles, row, strict=True)) for row in rows if row not in (titles, rule)]


def find_sections(text: str) -> dict[str, str]:
    """What stands between each pair of markers, by the table's name."""
    return dict(re.findall(r"(?s)<!-- table: (\S+) -->\n(.*?)<!-- end -->", text))


def format_table(rows: list[Row]) -> str:
    titles = list(rows[0])
    lines = [" | ".join(cells) for cells in (titles, *(list(row.values()) for row in rows))]
    rule = "|---" + "|--:" * (len(titles) - 1) + "|"
    return "\n".join([f"| {lines[0]} |", rule, *(f"| {line} |" for line in lines[1:])])


def rounded(value: float, digits: int) -> str:
    """To that many significant digits, without an exponent."""
    return f"{float(f'{value:.{digits}g}'):,g}"


def mean_error(cell: str, decimals: int) -> str:
    """compare_elastix.py follows the mean with the range, and leaves the cell empty if the program did not run."""
    return cell and f"{float(cell.split()[0]):.{decimals}f}"


def filters(output: str) -> str:
    measured = parse_table(output)
    rows = [
        {
            "Work": FILTERS[row["Workload"]],
            "Resident, ms": rounded(float(row["Resident, ms"]), 3),
            "Copies": rounded(float(row["x copy"]), 3),
            "Host to host, ms": rounded(float(row["Host to host, ms"]), 2),
            "In blocks, ms": rounded(float(row["In blocks, ms"]), 2),
            "ITK, ms": f"{int(row['ITK, ms']):,}",
            "Speed-up": rounded(float(row["Speed-up"]), 2),
            "Peak memory, volumes": row["Peak memory, volumes"],
        }
        for row in measured
    ]
    device, copy, threads = re.findall(r"^(.*?), .*copy (\S+) ms, ITK on (\d+) threads", output)[0]
    error = max(float(row["Error, of range"]) for row in measured)
    return (
        f"{format_table(rows)}\n\nThe device was {device}, on which one copy took {float(copy):.2f} ms. "
        f"ITK had {threads} threads.\nThe largest difference from ITK in any voxel was {error:.0e} of the range."
    )


def registration(output: str) -> str:
    rows = []
    for row in sorted(parse_table(output), key=lambda row: not row["Case"].startswith("W5")):
        ours, theirs = row["Our time, s"], row["Its time, s"]
        rows.append(
            {
                "Case": row["Case"],
                "elastix-ocl, s": ours,
                "elastix, s": theirs and f"{float(theirs):.1f}",
                "Speed-up": theirs and rounded(float(theirs) / float(ours), 2),
                "Error of elastix-ocl, mm": mean_error(row["Our error"], 2),
                "Error of elastix, mm": mean_error(row["elastix's error"], 2),
            }
        )
    return format_table(rows)


def in_process(output: str) -> str:
    first, *runs = parse_table(output)
    columns = ("Time, ms", "Launches", "Peak memory, MiB")
    medians = {title: f"{statistics.median(float(run[title]) for run in runs):,.0f}" for title in columns}
    return format_table([{"Case": "W5", "First call, ms": f"{int(first['Time, ms']):,}", **medians}])


def slices(output: str) -> str:
    return format_table(
        [
            {
                "Fixed slice": SLICES[row["Case"]],
                "Error of elastix-ocl, pixels": mean_error(row["Our error"], 4),
                "Error of elastix, pixels": mean_error(row["elastix's error"], 4),
            }
            for row in parse_table(output)
        ]
    )


def batches(output: str) -> str:
    rows = []
    for row in parse_table(output):
        seconds = int(row["Time, ms"]) / 1000
        rate = rounded(int(row["Pairs"]) / seconds, 2)
        rows.append(
            {"`-jobs`": row["Jobs"], "Pairs": row["Pairs"], "Time, s": f"{seconds:.1f}", "Pairs a second": rate}
        )
    return format_table(rows)


def dense_batches(output: str) -> str:
    return batches(output).replace("`-jobs`", "`--jobs`")


def dense(output: str) -> str:
    first, *runs = parse_table(output)

    def median(title: str) -> str:
        return f"{statistics.median(float(run[title]) for run in runs):.0f}"

    process = statistics.median(map(int, re.findall(r"Process \d: (\d+)", output)))
    figures = {
        "Resident, from the search to the inverse and the warped image": f"{median('Time, ms')} ms",
        "Of that, the search, the affine stage, the dense stage and the inverse": (
            f"{median('Start')}, {median('Linear')}, {median('Dense')} and {median('Inverse')} ms"
        ),
        "The first call on a machine, which compiles the kernels": f"{int(first['Time, ms']) / 1000:.1f} s",
        "Device memory beside the two inputs, for each fixed voxel": f"{median('Bytes for each voxel')} bytes",
        "`itkocl register` as a whole process, with `.nii.gz` files and both fields": f"{process / 1000:.2f} s",
    }
    return format_table([{"W6": name, "Measured": figure} for name, figure in figures.items()])


def series(output: str) -> str:
    return format_table(
        [
            {
                "Case": SERIES[row["Case"]],
                "elastix-ocl, s": row["Our time, s"],
                "elastix, s": f"{float(row['Its time, s']):.0f}",
                "Speed-up": rounded(float(row["Its time, s"]) / float(row["Our time, s"]), 2),
                "Measure of elastix-ocl": mean_error(row["Our error"], 2),
                "Of elastix": mean_error(row["elastix's error"], 2),
            }
            for row in parse_table(output)
        ]
    )


def as_measured(output: str) -> str:
    return format_table(parse_table(output))


def group_by_label(output: str, column: str) -> dict[str, dict[str, float]]:
    """One column of the benchmark, by the label that run-all added and then by the workload."""
    groups: dict[str, dict[str, float]] = {}
    for row in parse_table(output):
        workload, label = row["Workload"].split(", ")
        groups.setdefault(label, {})[workload] = float(row[column])
    return groups


def shapes(output: str) -> str:
    (_, usual), *others = group_by_label(output, "Per voxel, ps").items()
    return format_table(
        [
            {"Options": f"`{options}`", **{title: f"{times[key] / usual[key]:.1f}" for key, title in SHAPES.items()}}
            for options, times in others
        ]
    )


def angles(output: str) -> str:
    groups = group_by_label(output, "Resident, ms")
    usual = groups["10"]["W2"]
    return format_table(
        [
            {"`--degrees`": degrees, **{title: f"{times[key] / usual:.1f}" for key, title in ANGLES.items()}}
            for degrees, times in groups.items()
        ]
    )


def plugin(output: str) -> str:
    titles = ["Pyramid", "Plug-in", "Pyramids of stage 1, ms", "Of stage 2, ms", "Whole process, s", "Final metric"]
    _, *rows = csv.reader(output.splitlines(), skipinitialspace=True)
    return format_table([dict(zip(titles, row, strict=True)) for row in rows])


def main() -> None:
    makers = (filters, registration, in_process, slices, batches, dense, dense_batches, series, shapes, angles, plugin)
    by_name = {make.__name__: make for make in makers} | dict.fromkeys(("motion", "peers", "processing"), as_measured)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=by_name)
    parser.add_argument("output", type=Path)
    options = parser.parse_args()
    table = by_name[options.table](options.output.read_text())
    print(f"<!-- table: {options.table} -->\n\n{table}\n\n<!-- end -->\n")


if __name__ == "__main__":
    main()
