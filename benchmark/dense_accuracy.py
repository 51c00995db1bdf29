#!/usr/bin/env python3
# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""Runs `itkocl register` with its defaults on public pairs, and prints its accuracy as a Markdown table.

It needs NumPy, and the programs of build/bin on the PATH.
"""

import argparse
import json
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import numpy.typing as npt

# The images of the slides have the spacing of a JPEG of 28 dots a centimetre, and their landmarks are in pixels.
SLIDE_SPACING = 1 / 2.8
SLIDE_LANDMARKS = 69


def run(*words: str | Path) -> None:
    subprocess.run(words, check=True, stdout=subprocess.DEVNULL)


def read_labels(file: Path, work: Path) -> npt.NDArray[np.uint8]:
    run("itkocl", "resample", file, work / "copy.mhd", "--labels", "--pixel-type", "uint8")
    return np.fromfile(work / "copy.raw", np.uint8)


def mean_dice(fixed_file: Path, moved_file: Path, work: Path) -> float:
    return dice_of(read_labels(fixed_file, work), read_labels(moved_file, work))


def dice_of(fixed: npt.NDArray[np.uint8], moved: npt.NDArray[np.uint8]) -> float:
    in_fixed, in_moved, in_both = (
        np.bincount(values, minlength=256)[1:] for values in (fixed, moved, fixed[fixed == moved])
    )
    present = in_fixed > 0
    return float(np.mean(2 * in_both[present] / (in_fixed + in_moved)[present]))


def landmark_errors(
    fixed: Path, moving: Path, work: Path, unit: float = 1, count: int | None = None
) -> npt.NDArray[np.float64]:
    np.savetxt(work / "from.txt", unit * np.loadtxt(fixed, skiprows=2)[:count])
    run(
        "itkocl",
        "points",
        work / "from.txt",
        work / "to.txt",
        "--transform",
        work / "out/forward.mha",
        "--space",
        "lps",
    )
    misses = np.loadtxt(work / "to.txt") / unit - np.loadtxt(moving, skiprows=2)[:count]
    return np.asarray(np.linalg.norm(misses, axis=1))


def register(fixed: Path, moving: Path, work: Path, *options: str | Path) -> None:
    run("itkocl", "register", fixed, moving, work / "out", "--format", "mha", *options)


def measure(data: Path, nirep: Path | None, pairs: list[str], work: Path) -> Iterator[tuple[str, str]]:
    """Yields each pair's name and accuracy, while its result is in the work folder."""
    labelled = [(data / "images/mouse", "_labels", pair) for pair in ("m1:m2", "m3:m4")]
    labelled += [(nirep, "_seg", pair) for pair in pairs] if nirep else []
    for folder, suffix, pair in labelled:
        fixed, moving = (f"{folder / name}" for name in pair.split(":"))
        register(Path(f"{fixed}.nii.gz"), Path(f"{moving}.nii.gz"), work, "--labels", f"{moving}{suffix}.nii.gz")
        yield pair, f"Dice {mean_dice(Path(f'{fixed}{suffix}.nii.gz'), work / 'out/labels.mha', work):.3f}"

    lung = data / "images/lung3d"
    register(lung / "3DCT_lung_baseline.mha", lung / "3DCT_lung_followup.mha", work)
    fixed_points, moving_points = (lung / f"CT_3D_lung_{side}_point_set_corrected.txt" for side in ("fixed", "moving"))
    errors = landmark_errors(fixed_points, moving_points, work)
    yield "Lung", f"mean {errors.mean():.2f} mm, without the worst {np.sort(errors)[:-1].mean():.2f} mm"

    one, other = (data / "images/histology" / f"Rat-Kidney_{stain}" for stain in ("HE", "PanCytokeratin"))
    register(one.with_suffix(".jpg"), other.with_suffix(".jpg"), work)
    errors = landmark_errors(one.with_suffix(".pts"), other.with_suffix(".pts"), work, SLIDE_SPACING, SLIDE_LANDMARKS)
    yield "Slides", f"median {np.median(errors):.2f} pixels, mean {errors.mean():.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of ITK_OCL_TEST_DATA")
    parser.add_argument("--nirep", type=Path, help="the folder of na01.nii.gz, na01_seg.nii.gz and so on")
    parser.add_argument("--pairs", nargs="+", default=["na01:na02"], help="of NIREP, each as fixed:moving")
    options = parser.parse_args()

    print("| Pair | Accuracy | Least Jacobian | Mean round trip, voxels | Warnings |\n|---|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for pair, accuracy in measure(options.data, options.nirep, options.pairs, Path(folder)):
            quality = json.loads(Path(folder, "out/quality.json").read_text())
            least, round_trip = quality["jacobian"]["min"], quality["inverse_error_voxels"]["mean"]
            print(f"| {pair} | {accuracy} | {least:.2f} | {round_trip:.3f} | {len(quality['warnings'])} |", flush=True)


if __name__ == "__main__":
    main()
