#!/usr/bin/env python3
# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""Runs OclImagingProcessingBenchmark, times CuPy's equal of each filter on the same inputs, and prints one table."""

import argparse
import importlib
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy
from peers import milliseconds


def list_equals(xp: Any, ndimage: Any, folder: Path, shape: tuple[int, ...]) -> dict[str, Callable[[], object]]:
    """`xp` is CuPy or NumPy. A filter that they can only compose of many calls has no entry."""

    def load(name: str, kind: type) -> Any:
        return xp.asarray(numpy.fromfile(folder / f"{name}.raw", kind).reshape(shape))

    volume, other = load("volume0", numpy.float32), load("volume1", numpy.float32)
    mask, other_mask = load("mask0", numpy.uint8), load("mask1", numpy.uint8)
    labels = load("labels0", numpy.uint16)
    present = xp.unique(labels)
    cube = xp.ones((3, 3, 3), bool)
    ball = xp.asarray((numpy.mgrid[-3:4, -3:4, -3:4] ** 2).sum(0) <= 3.5**2)
    weights = xp.arange(1, 28, dtype=numpy.float32).reshape(3, 3, 3)
    even = volume[tuple(slice(side // 2 * 2) for side in shape)]
    bins = [count for side in shape for count in (side // 2, 2)]

    return {
        "Add": lambda: volume + other,
        "Divide": lambda: volume / other,
        "And": lambda: mask & other_mask,
        "Sqrt": lambda: xp.sqrt(volume),
        "Log": lambda: xp.log(volume),
        "ShiftScale": lambda: (volume + 0) * 2,
        "Clamp": lambda: xp.clip(volume, 300, 600),
        "BinaryThreshold": lambda: volume >= 600,
        "RescaleIntensity": lambda: (volume - (least := volume.min())) * (255 / (volume.max() - least)),
        "Normalize": lambda: (volume - volume.mean()) / volume.std(),
        "Mean": lambda: ndimage.uniform_filter(volume, 3, mode="nearest"),
        "Mean-2": lambda: ndimage.uniform_filter(volume, 5, mode="nearest"),
        "Median": lambda: ndimage.median_filter(volume, 3, mode="nearest"),
        "Median-2": lambda: ndimage.median_filter(volume, 5, mode="nearest"),
        "NeighborhoodOperator": lambda: ndimage.correlate(volume, weights, mode="nearest"),
        "GradientMagnitude": lambda: xp.sqrt(sum(slope**2 for slope in xp.gradient(volume))),
        "GradientRecursiveGaussian": lambda: [
            ndimage.gaussian_filter(volume, 1, order) for order in ((1, 0, 0), (0, 1, 0), (0, 0, 1))
        ],
        "BinaryDilate": lambda: ndimage.binary_dilation(mask, cube),
        "BinaryDilate-ball-3": lambda: ndimage.binary_dilation(mask, ball),
        "GrayscaleErode": lambda: ndimage.grey_erosion(volume, (3, 3, 3)),
        "GrayscaleErode-ball-3": lambda: ndimage.grey_erosion(volume, footprint=ball),
        "ConnectedComponent": lambda: ndimage.label(mask),
        "BinaryFillhole": lambda: ndimage.binary_fill_holes(mask),
        "SignedMaurerDistanceMap": lambda: ndimage.distance_transform_edt(mask),
        "MinimumMaximum": lambda: (volume.min(), volume.max()),
        "LabelStatistics": lambda: ndimage.variance(volume, labels, present),
        "RegionOfInterest": lambda: volume[1:-1, 1:-1, 1:-1].copy(),
        "ConstantPad": lambda: xp.pad(volume, 1),
        "Flip": lambda: xp.flip(volume).copy(),
        "PermuteAxes": lambda: xp.ascontiguousarray(volume.T),
        "BinShrink": lambda: even.reshape(bins).mean((1, 3, 5)),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("filters", nargs="*", help="default: all")
    parser.add_argument("--size", nargs=3, default=["512", "512", "400"])
    parser.add_argument("--scipy", action="store_true", help="compare with NumPy and SciPy, where there is no CuPy")
    options = parser.parse_args()

    names = ("numpy", "scipy.ndimage") if options.scipy else ("cupy", "cupyx.scipy.ndimage")
    xp, ndimage = map(importlib.import_module, names)
    wait = (lambda: None) if options.scipy else xp.cuda.Device().synchronize
    with tempfile.TemporaryDirectory() as folder:
        command = ["OclImagingProcessingBenchmark", *options.filters, "--size", *options.size, "--save", folder]
        title, _, _, _, *rows = subprocess.run(
            command, stdout=subprocess.PIPE, text=True, check=True
        ).stdout.splitlines()
        equals = list_equals(xp, ndimage, Path(folder), tuple(map(int, reversed(options.size))))

    print(f"{title}\n\n| Filter | Resident, ms | Copies of its bytes | {names[1]}, ms |\n|---|--:|--:|--:|")
    for row in rows:
        name, time, copies, _ = row.strip("| ").split(" | ")
        peer = f"{milliseconds(equals[name], wait):.3f}" if name in equals else ""
        print(f"| {name} | {time} | {copies} | {peer} |", flush=True)


if __name__ == "__main__":
    main()
