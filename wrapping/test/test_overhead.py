# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""The time of a call from Python beside the same call from C++."""

import os
import subprocess
import time

import itk
import numpy as np
import pytest

ROUNDS = 5


def make_volume():
    """Like the benchmark's, with its margin of zeros: a CPU is slower where the recursion dies away."""
    volume = 1000 - np.random.default_rng(1).integers(200, size=(400, 512, 512), dtype=np.uint8).astype(np.float32)
    for axis, index in enumerate(reversed(np.indices(volume.shape, sparse=True))):
        from_face = np.minimum(index, index.max() - index)
        volume *= np.clip(from_face / 8 - 1, 0, 1) * (0.8 + 0.2 * np.sin(0.07 * index + axis))
    return volume


def time_cpp(benchmark):
    """Its column "Host to host", in milliseconds."""
    command = [benchmark, "W1", "--repeats", "1", "--stock-repeats", "0"]
    rows = [line.split("|") for line in subprocess.check_output(command, text=True).splitlines() if "|" in line]
    return float(dict(zip(map(str.strip, rows[0]), rows[-1], strict=True))["Host to host, ms"])


def time_python(volume):
    itk.ocl_smoothing_recursive_gaussian_image_filter(volume, sigma=2)
    start = time.perf_counter()
    result = itk.ocl_smoothing_recursive_gaussian_image_filter(volume, sigma=2)
    milliseconds = 1000 * (time.perf_counter() - start)
    assert result.shape == volume.shape
    return milliseconds


def test_smoothing_costs_at_most_a_tenth_more():
    benchmark = os.environ.get("ITK_OCL_TEST_BENCHMARK") or pytest.skip("ITK_OCL_TEST_BENCHMARK is not set")
    array = make_volume()
    volume = itk.image_view_from_array(array)
    # In turn, and the best of each, so that other work on the machine does not count.
    rounds = np.array([(time_cpp(benchmark), time_python(volume), time_python(array)) for _ in range(ROUNDS)])
    print(f"Milliseconds from C++, from Python with an image, and with an array:\n{rounds.round()}")
    cpp, *python = rounds.min(axis=0)
    assert max(python) <= 1.1 * cpp
