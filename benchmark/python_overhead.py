#!/usr/bin/env python3
# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""Times W1 and W6 from the package oclimaging beside the benchmarks in C++, and fails if it is a tenth slower."""

import argparse
import statistics
import subprocess
import sys
import timeit
from collections.abc import Callable

import numpy as np
import oclimaging
from numpy.typing import NDArray
from tables import Row, parse_table

REPEATS = 5
MOST_RATIO = 1.1


def make_volume() -> NDArray[np.float32]:
    """Like the benchmark's, with its margin of zeros: a CPU is slower where the recursion dies away."""
    volume = 1000 - np.random.default_rng(1).integers(200, size=(400, 512, 512), dtype=np.uint8).astype(np.float32)
    for axis, size in enumerate(reversed(volume.shape)):
        index = np.arange(size).reshape([size] + [1] * axis)
        from_face = np.minimum(index, size - 1 - index)
        volume *= np.clip(from_face / 8 - 1, 0, 1) * (0.8 + 0.2 * np.sin(0.07 * index + axis))
    return volume


def time_python(work: Callable[[], object]) -> float:
    work()
    return 1000 * statistics.median(timeit.repeat(work, number=1, repeat=REPEATS))


def run_benchmark(*command: str) -> list[Row]:
    return parse_table(subprocess.check_output(command, text=True))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--w6", nargs=4, metavar="FILE", help="the arguments of OclImagingDenseBenchmark")
    files = parser.parse_args().w6

    cpp = run_benchmark("OclImagingBenchmark", "W1", f"--repeats={REPEATS}", "--stock-repeats=0")[0]
    volume = make_volume()
    resident = oclimaging.to_device(volume)
    times = {
        "W1, resident": (float(cpp["Resident, ms"]), time_python(lambda: oclimaging.smooth(resident, 2))),
        "W1, host to host": (float(cpp["Host to host, ms"]), time_python(lambda: oclimaging.smooth(volume, 2))),
    }
    if files:
        runs = run_benchmark("OclImagingDenseBenchmark", *files, f"--runs={REPEATS}")[1:]
        fixed, moving = map(oclimaging.to_device, files[:2])
        times["W6, resident"] = (
            statistics.median(float(run["Time, ms"]) for run in runs),
            time_python(lambda: oclimaging.register(fixed, moving, progress=False)),
        )

    print("| Workload | C++, ms | Python, ms | Ratio |\n|---|--:|--:|--:|")
    for name, (in_cpp, in_python) in times.items():
        print(f"| {name} | {in_cpp:.2f} | {in_python:.2f} | {in_python / in_cpp:.2f} |")
    return int(any(in_python > MOST_RATIO * in_cpp for in_cpp, in_python in times.values()))


if __name__ == "__main__":
    sys.exit(main())
