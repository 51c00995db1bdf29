# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""The time of a call from Python beside the time of the C++ code that it runs."""

import time

import itk
import numpy as np
import pytest

ROUNDS = 9


def time_update(image):
    """Nothing but C++, and from the same library, so no other build of it can make the bound loose."""
    smoothing = itk.OclSmoothingRecursiveGaussianImageFilter.New(image, sigma=2)
    start = time.perf_counter()
    smoothing.Update()
    return time.perf_counter() - start


def time_function(volume):
    start = time.perf_counter()
    result = itk.ocl_smoothing_recursive_gaussian_image_filter(volume, sigma=2)
    seconds = time.perf_counter() - start
    assert result.shape == volume.shape
    return seconds


def test_smoothing_costs_at_most_a_tenth_more():
    array = np.random.default_rng(1).integers(1, 200, size=(400, 512, 512), dtype=np.uint8).astype(np.float32)
    image = itk.image_view_from_array(array)
    # In turn, and the best of each, so that other work on the machine does not count.
    rounds = np.array([(time_update(image), time_function(image), time_function(array)) for _ in range(ROUNDS)])
    print(f"Seconds in C++, from Python with an image, and with an array:\n{rounds.round(3)}")
    cpp, *python = rounds.min(axis=0)
    # A function that seemed much faster than its own C++ would show that this test measures the wrong thing.
    assert python == pytest.approx([cpp, cpp], rel=0.1)
