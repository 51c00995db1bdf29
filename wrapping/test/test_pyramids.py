# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

import itk
import numpy as np
import pytest
from support import SMOOTHING, assert_same_image, assert_twins_agree, each_wrapped, make_image, run


@each_wrapped(itk.OclMultiResolutionPyramidImageFilter)
def test_standard(arguments):
    passes = arguments[0].GetImageDimension() + 1
    settings = {"number_of_levels": 3}
    assert_twins_agree(
        "MultiResolutionPyramidImageFilter", arguments, settings, tolerance=SMOOTHING, truncations=passes
    )


@each_wrapped(itk.OclRecursiveMultiResolutionPyramidImageFilter)
def test_recursive(arguments):
    passes = 2 * arguments[0].GetImageDimension()
    name = "RecursiveMultiResolutionPyramidImageFilter"
    assert_twins_agree(name, arguments, {"number_of_levels": 3}, tolerance=SMOOTHING, truncations=passes)


@each_wrapped(itk.OclGenericMultiResolutionPyramidImageFilter)
def test_generic_against_stock_smoothing_and_shrinking(arguments):
    image = make_image(arguments[0])
    dimension = image.GetImageDimension()
    factors, sigmas = (
        np.array([[4, 3, 2], [2, 1, 1]])[:, :dimension],
        np.array([[3, 2, 2.5], [1, 1.5, 2]])[:, :dimension],
    )
    pyramid = run(
        itk.OclGenericMultiResolutionPyramidImageFilter,
        arguments,
        image,
        number_of_levels=2,
        rescale_schedule=factors.tolist(),
        smoothing_schedule=sigmas,
        use_shrink_image_filter=True,
    )
    for level in range(2):
        smooth = itk.smoothing_recursive_gaussian_image_filter(image, sigma_array=sigmas[level].tolist())
        stock = itk.shrink_image_filter(smooth, shrink_factors=factors[level].tolist())
        assert_same_image(pyramid.GetOutput(level), stock, SMOOTHING, truncations=1)


@pytest.mark.parametrize("kind", ["", "recursive_"])
def test_function_gives_every_level(kind):
    array = np.array(make_image())
    ours = getattr(itk, f"ocl_{kind}multi_resolution_pyramid_image_filter")(array, number_of_levels=3)
    stock = getattr(itk, f"{kind}multi_resolution_pyramid_image_filter")(array, number_of_levels=3)
    assert len(ours) == 3
    for level, expected in zip(ours, stock, strict=True):
        np.testing.assert_allclose(level, expected, rtol=0, atol=SMOOTHING * 200)


def test_generic_function_computes_one_level_alone():
    image = make_image()
    pyramid = itk.ocl_generic_multi_resolution_pyramid_image_filter
    levels = pyramid(image, number_of_levels=3, compute_only_for_current_level=True, current_level=1)
    assert_same_image(levels[1], pyramid(image, number_of_levels=3)[1])
    assert levels[2].GetBufferedRegion().GetNumberOfPixels() == 0


@pytest.mark.parametrize(
    ("schedule", "error", "text"),
    [
        ([4, 2], ValueError, "a row for each level"),
        ([[2, 2, 1.5], [1, 1, 1]], ValueError, "whole numbers"),
        ([[2, 2], [1, 1]], RuntimeError, "schedule"),
    ],
)
def test_bad_schedule_is_refused(schedule, error, text):
    pyramid = itk.OclGenericMultiResolutionPyramidImageFilter.New(make_image(), number_of_levels=2)
    with pytest.raises(error, match=text):
        pyramid.SetRescaleSchedule(schedule)
