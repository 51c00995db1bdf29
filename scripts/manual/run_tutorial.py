#!/usr/bin/python3
# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""Runs the commands of the tutorials in a folder, with the programs on PATH, and checks what the pages promise."""

import argparse
import os
import re
import subprocess
import sys
from pathlib import Path

import nibabel
import numpy
from numpy.typing import NDArray

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "examples/tutorial"
TEMPLATES = Path("/usr/share/mricron/templates")


def read_image(file: Path) -> NDArray[numpy.float64]:
    return numpy.asarray(nibabel.load(file).dataobj, dtype=numpy.float64)


def read_points(folder: Path, column: str) -> NDArray[numpy.float64]:
    found = re.findall(rf"{column} = \[(.*?)\]", (folder / "outputpoints.txt").read_text())
    return numpy.array([text.split() for text in found], dtype=numpy.float64)


def run_page(page: str, folder: Path, **variables: Path) -> None:
    # The first block only finds the programs and the files, which the caller has done.
    _, *blocks = re.findall(r"(?ms)^```sh\n(.*?)^```$", (ROOT / "docs" / page).read_text())
    environment = os.environ | {name: str(path) for name, path in variables.items()} | {"ITK_OCL_FALLBACK": "forbid"}
    subprocess.run(["bash", "-euxo", "pipefail", "-c", "".join(blocks)], cwd=folder, env=environment, check=True)


def mean_dice(one: NDArray[numpy.float64], other: NDArray[numpy.float64]) -> float:
    """Over the labels of the first image, without its background."""
    sizes, other_sizes, shared = (
        numpy.bincount(labels.astype(int).ravel(), minlength=256)[1:] for labels in (one, other, one[one == other])
    )
    return float(numpy.mean(2 * shared[sizes > 0] / (sizes + other_sizes)[sizes > 0]))


def check_registration(folder: Path) -> dict[str, bool]:
    run_page("tutorial.md", folder, examples=EXAMPLES)
    true_labels = folder / "true-labels.nii.gz"
    flags: list[str | Path] = ["--transform", EXAMPLES / "truth.txt", "--interpolator", "nearest"]
    subprocess.run(["itkocl", "resample", TEMPLATES / "aal.nii.gz", true_labels, *flags], check=True)

    start, true = (read_points(folder / "true-points", column) for column in ("InputPoint", "OutputPoint"))
    shift = numpy.linalg.norm(true - start, axis=1).min()
    miss = numpy.linalg.norm(true - read_points(folder / "found-points", "OutputPoint"), axis=1).max()
    subject = read_image(folder / "subject/result.nii.gz")
    before, after = (
        numpy.abs(read_image(file) - subject).mean()
        for file in (TEMPLATES / "ch2.nii.gz", folder / "registered/result.1.nii.gz")
    )
    dice = mean_dice(read_image(true_labels), read_image(folder / "subject-labels.nii.gz"))
    return {
        f"Each point moves by more than 3 mm: {shift:.2f}": shift > 3,
        f"Each point is found within 0.5 mm: {miss:.2f}": miss < 0.5,
        f"The images' difference falls tenfold: from {before:.2f} to {after:.2f}": after < before / 10,
        f"The labels' mean Dice is above 0.95: {dice:.3f}": dice > 0.95,
        "The report is a PNG file": (folder / "registered/report.png").read_bytes().startswith(b"\x89PNG"),
    }


def check_fusion(folder: Path, mice: Path) -> dict[str, bool]:
    run_page("multi-atlas.md", folder, mice=mice)
    known = read_image(mice / "m1_labels.nii.gz")
    best = max(mean_dice(known, read_image(file)) for file in folder.glob("atlases/*/labels.nii.gz"))
    fused = mean_dice(known, read_image(folder / "fused.nii.gz"))
    return {
        f"The best atlas's mean Dice is 0.89: {best:.3f}": round(best, 2) == 0.89,
        f"The vote's mean Dice is 0.91: {fused:.3f}": round(fused, 2) == 0.91,
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="an empty folder to work in")
    folder = parser.parse_args().folder.resolve()
    checks = check_registration(folder)
    if data := os.environ.get("ITK_OCL_TEST_DATA"):
        checks |= check_fusion(folder, Path(data).resolve() / "images/mouse")
    else:
        print("skipped: docs/multi-atlas.md needs the mice of ITK_OCL_TEST_DATA")
    for claim, holds in checks.items():
        print("passed:" if holds else "FAILED:", claim)
    return 0 if all(checks.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
