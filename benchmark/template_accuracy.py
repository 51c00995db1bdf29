#!/usr/bin/env python3
# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""Builds the template of the four mice, and prints how well their labels agree in it, beside `itkocl register`.

It needs NumPy, and the programs of build/bin on the PATH.
"""

import argparse
import itertools
import tempfile
import time
from pathlib import Path

import numpy as np
import numpy.typing as npt
from dense_accuracy import dice_of, mean_dice, read_labels, register, run

MICE = range(1, 5)


def read_field(file: Path, work: Path) -> npt.NDArray[np.float32]:
    run("itkocl", "resample", file, work / "copy.mhd", "--interpolator", "nearest")
    return np.fromfile(work / "copy.raw", np.float32).reshape(-1, 3)


def measure(mice: Path, work: Path) -> dict[str, str]:
    images = {mouse: mice / f"m{mouse}.nii.gz" for mouse in MICE}
    labels = {mouse: mice / f"m{mouse}_labels.nii.gz" for mouse in MICE}
    start = time.perf_counter()
    run("itkocl", "template", work / "template", *images.values(), "--format", "mha", "--labels", *labels.values())
    seconds = time.perf_counter() - start

    moved = [read_labels(work / f"template/{mouse}/labels.mha", work) for mouse in MICE]
    in_brain = np.all(moved, axis=0)
    fields = np.array([read_field(work / f"template/{mouse}/forward.mha", work)[in_brain] for mouse in MICE])
    direct = []
    for fixed, moving in itertools.combinations(MICE, 2):
        register(images[fixed], images[moving], work, "--labels", labels[moving])
        direct.append(mean_dice(labels[fixed], work / "out/labels.mha", work))
    return {
        "Dice in the template": f"{np.mean([dice_of(*pair) for pair in itertools.combinations(moved, 2)]):.3f}",
        "Dice of `register`": f"{np.mean(direct):.3f}",
        "Length of the mean field, mm": f"{np.linalg.norm(fields.mean(axis=0), axis=-1).mean():.2f}",
        "Length of a field, mm": f"{np.linalg.norm(fields, axis=-1).mean():.2f}",
        "Time, s": f"{seconds:.1f}",
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of ITK_OCL_TEST_DATA")
    with tempfile.TemporaryDirectory() as folder:
        figures = measure(parser.parse_args().data / "images/mouse", Path(folder))
    for row in figures.keys(), ["--:"] * len(figures), figures.values():
        print(f"| {' | '.join(row)} |")


if __name__ == "__main__":
    main()
