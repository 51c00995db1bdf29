# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""Each wrapped filter of images against its stock twin."""

import itk
import numpy as np
import pytest
from support import SMOOTHING, assert_same_image, assert_twins_agree, each_wrapped, make_affine, make_image, run


@each_wrapped(itk.OclCastImageFilter)
def test_cast(arguments):
    assert_twins_agree("CastImageFilter", arguments, {})


@each_wrapped(itk.OclShrinkImageFilter)
def test_shrink(arguments):
    assert_twins_agree("ShrinkImageFilter", arguments, {"shrink_factors": 3})


@each_wrapped(itk.OclDiscreteGaussianImageFilter)
def test_discrete_gaussian(arguments):
    passes = arguments[0].GetImageDimension()
    settings = {"variance": 3.0}
    assert_twins_agree("DiscreteGaussianImageFilter", arguments, settings, tolerance=SMOOTHING, truncations=passes)


@each_wrapped(itk.OclRecursiveGaussianImageFilter)
def test_recursive_gaussian(arguments):
    settings = {"sigma": 2.5, "direction": 1}
    assert_twins_agree("RecursiveGaussianImageFilter", arguments, settings, tolerance=SMOOTHING, truncations=1)


@each_wrapped(itk.OclSmoothingRecursiveGaussianImageFilter)
def test_smoothing_recursive_gaussian(arguments):
    settings = {"sigma": 2}
    assert_twins_agree("SmoothingRecursiveGaussianImageFilter", arguments, settings, tolerance=SMOOTHING, truncations=1)


@each_wrapped(itk.OclBSplineDecompositionImageFilter)
def test_spline_decomposition(arguments):
    # The coefficients of noise would be negative in places, which unsigned pixels cannot hold.
    image = itk.smoothing_recursive_gaussian_image_filter(make_image(arguments[0]), sigma=3)
    ours = run(itk.OclBSplineDecompositionImageFilter, arguments, image, spline_order=3)
    stock = run(itk.BSplineDecompositionImageFilter, arguments, image, spline_order=3)
    assert_same_image(ours.GetOutput(), stock.GetOutput(), SMOOTHING, truncations=image.GetImageDimension())


@each_wrapped(itk.OclMaskImageFilter)
def test_mask(arguments):
    image, mask = make_image(arguments[0]), make_image(arguments[1])
    itk.array_view_from_image(mask)[::2] = 0
    ours = run(itk.OclMaskImageFilter, arguments, image, mask_image=mask, outside_value=7)
    stock = run(itk.MaskImageFilter, arguments, image, mask_image=mask, outside_value=7)
    assert_same_image(ours.GetOutput(), stock.GetOutput())


@each_wrapped(itk.OclStatisticsImageFilter)
def test_statistics(arguments):
    image = make_image(arguments[0])
    ours, stock = (kind[arguments].New(image) for kind in (itk.OclStatisticsImageFilter, itk.StatisticsImageFilter))
    ours.Update()
    stock.Update()
    assert ours.GetLastExecutionSite() == itk.OclExecutionSite.Device
    assert (ours.GetMinimum(), ours.GetMaximum()) == (stock.GetMinimum(), stock.GetMaximum())
    assert (ours.GetMean(), ours.GetSigma()) == pytest.approx((stock.GetMean(), stock.GetSigma()), rel=1e-12)


@each_wrapped(itk.OclImageMomentsCalculator)
def test_moments(arguments):
    image = make_image(arguments[0])
    ours, stock = (kind[arguments].New() for kind in (itk.OclImageMomentsCalculator, itk.ImageMomentsCalculator))
    for calculator in (ours, stock):
        calculator.SetImage(image)
        calculator.Compute()
    assert list(ours.GetCenterOfGravity()) == pytest.approx(list(stock.GetCenterOfGravity()), abs=1e-9)


CALLS = {
    "b_spline_decomposition_image_filter": {"spline_order": 2},
    "cast_image_filter": {"ttype": (itk.Image[itk.F, 3], itk.Image[itk.SS, 3])},
    "discrete_gaussian_image_filter": {"variance": [1, 2, 3], "maximum_error": 0.001},
    "recursive_gaussian_image_filter": {"order": itk.RecursiveGaussianImageFilterEnums.GaussianOrder_FirstOrder},
    "resample_image_filter": {"transform": make_affine(3), "size": [20, 12, 9], "output_origin": [1.2, 2.3, 3.4]},
    "shrink_image_filter": {"shrink_factors": [1, 2, 3]},
    "smoothing_recursive_gaussian_image_filter": {"sigma_array": [1, 2, 3]},
}


@pytest.mark.filterwarnings("ignore:.*contiguous")
@pytest.mark.parametrize("name", CALLS)
def test_function_takes_what_its_twin_takes(name):
    ours, stock = getattr(itk, f"ocl_{name}"), getattr(itk, name)
    image = itk.image_from_array(np.asarray(make_image()))
    itk.OclRuntime.ResetStatistics()
    assert_same_image(ours(image, **CALLS[name]), stock(image, **CALLS[name]), SMOOTHING)
    assert itk.OclRuntime.GetStatistics().Launches > 0

    array = np.array(image)
    for view in array, np.asfortranarray(array), array[::2, :, ::-1]:
        result, expected = ours(view, **CALLS[name]), stock(view, **CALLS[name])
        assert (type(result), result.dtype) == (type(expected), expected.dtype)
        np.testing.assert_allclose(result, expected, rtol=0, atol=SMOOTHING * 200)
    np.testing.assert_array_equal(array, image)


def test_function_takes_a_filter_and_gives_a_true_image():
    shrink = itk.ShrinkImageFilter.New(make_image(), shrink_factors=2)
    result = itk.ocl_smoothing_recursive_gaussian_image_filter(shrink, sigma=2)
    assert type(result) is itk.Image[itk.F, 3]
    assert result.GetNameOfClass() == "Image"
    assert_same_image(result, itk.smoothing_recursive_gaussian_image_filter(shrink, sigma=2), SMOOTHING)


def test_shares_the_clock_of_stock_objects():
    image = make_image()
    smooth = run(itk.OclSmoothingRecursiveGaussianImageFilter, (type(image),) * 2, image, sigma=2)
    np.asarray(image)[...] /= 2
    image.Modified()
    smooth.Update()
    assert_same_image(smooth.GetOutput(), itk.smoothing_recursive_gaussian_image_filter(image, sigma=2), SMOOTHING)


def test_observer_sees_progress():
    smooth = itk.OclSmoothingRecursiveGaussianImageFilter.New(make_image(), sigma=2, maximum_local_buffer_size=8192)
    seen = []
    smooth.AddObserver(itk.ProgressEvent(), lambda: seen.append(smooth.GetProgress()))
    assert smooth.GetLastExecutionSite() is itk.OclExecutionSite.None_
    smooth.Update()
    assert seen == sorted(seen)
    assert seen[-1] == 1
    assert smooth.GetMaximumLocalBufferSize() == 8192
