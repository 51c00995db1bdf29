# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""The filters around a registration, and those of displacement fields, against their stock twins."""

import itk
import numpy as np
import pytest
from support import (
    INTERPOLATION,
    SMOOTHING,
    assert_same_image,
    each_wrapped,
    make_field,
    make_image,
    run_twins,
    twins_of,
)


def make_labels(image_type, shift=0):
    """Separate boxes with the labels 1 to 3. One has a hole."""
    image = make_image(image_type)
    pixels = itk.array_view_from_image(image)
    pixels[...] = 0
    pixels[..., 2:12, 3 + shift : 14] = 1
    pixels[..., 15:22, 5 + shift : 12] = 2
    pixels[..., 4:20, 20 + shift : 33] = 3
    pixels[(*[5] * (pixels.ndim - 1), 9)] = 0
    return image


def make_small(image_type, least=1):
    """Values whose products and powers fit every type, and which can be divided by."""
    image = make_image(image_type)
    pixels = itk.array_view_from_image(image)
    pixels[...] = least + pixels / 50
    return image


def one(arguments):
    return [make_image(arguments[0])]


def small(arguments):
    return [make_small(arguments[0])]


def two(arguments):
    first, second = make_small(arguments[0], least=5), make_small(arguments[1], least=2)
    np.asarray(second)[...] = np.asarray(second)[::-1].copy()
    return [first, second]


def labels(arguments):
    return [make_labels(arguments[0])]


def ball(dimension):
    return {"kernel": itk.FlatStructuringElement[dimension].Ball(2)}


def part(dimension):
    return {"region_of_interest": itk.ImageRegion[dimension]([3] * dimension, [9] * dimension)}


EXACT = {}
CLOSE = {"tolerance": SMOOTHING, "truncations": 1}

# The inputs, the settings or a function of the dimension that gives them, and the bounds.
FILTERS = {
    "Abs": (one, {}, EXACT),
    "Add": (two, {}, EXACT),
    "And": (two, {}, EXACT),
    "BinShrink": (one, {"shrink_factors": 2}, CLOSE),
    "BinaryDilate": (labels, lambda dimension: ball(dimension) | {"foreground_value": 1}, EXACT),
    "BinaryErode": (labels, lambda dimension: ball(dimension) | {"foreground_value": 3, "background_value": 0}, EXACT),
    "BinaryFillhole": (labels, {"foreground_value": 1}, EXACT),
    "BinaryThreshold": (one, {"lower_threshold": 50, "upper_threshold": 120, "inside_value": 7}, EXACT),
    "Clamp": (one, {}, EXACT),
    "ConnectedComponent": (labels, {}, EXACT),
    "ConstantPad": (one, lambda dimension: {"pad_upper_bound": [2] * dimension, "constant": 5}, EXACT),
    "Divide": (two, {}, CLOSE),
    "Exp": (small, {}, CLOSE),
    "Flip": (one, lambda dimension: {"flip_axes": [True] * dimension}, EXACT),
    "GradientAnisotropicDiffusion": (one, {"time_step": 0.04, "number_of_iterations": 2}, CLOSE),
    "GradientMagnitude": (one, {}, CLOSE),
    "GrayscaleDilate": (one, ball, EXACT),
    "GrayscaleErode": (one, ball, EXACT),
    "HistogramMatching": (two, {"number_of_match_points": 5}, CLOSE),
    "IntensityWindowing": (
        one,
        {"window_minimum": 20, "window_maximum": 150, "output_minimum": 0, "output_maximum": 100},
        CLOSE,
    ),
    "LabelVoting": (lambda types: [make_labels(types[0], shift) for shift in range(3)], {}, EXACT),
    "Log": (small, {}, CLOSE),
    "Maximum": (two, {}, EXACT),
    "Mean": (one, {"radius": 2}, CLOSE),
    "Median": (one, {"radius": 1}, EXACT),
    "Minimum": (lambda types: two(types)[::-1], {}, EXACT),
    "Multiply": (two, {}, EXACT),
    "Normalize": (one, {}, CLOSE),
    "Not": (labels, {}, EXACT),
    "Or": (two, {}, EXACT),
    "OtsuThreshold": (one, {"inside_value": 1}, EXACT),
    "PermuteAxes": (one, lambda dimension: {"order": list(range(dimension))[::-1]}, EXACT),
    "RegionOfInterest": (one, part, EXACT),
    "RelabelComponent": (labels, {}, EXACT),
    "RescaleIntensity": (one, {"output_minimum": 10, "output_maximum": 100}, CLOSE),
    "ShiftScale": (one, {"shift": 3, "scale": 0.5}, CLOSE),
    "SignedMaurerDistanceMap": (labels, {"use_image_spacing": True}, CLOSE),
    "Sqrt": (one, {}, CLOSE),
    "Subtract": (lambda types: [make_small(types[0], least=9), two(types)[1]], {}, EXACT),
    "Threshold": (one, {"lower": 50, "upper": 120}, EXACT),
}


@pytest.mark.parametrize("name", FILTERS)
def test_filter_agrees_for_each_wrapped_type(name):
    make_inputs, settings, bounds = FILTERS[name]
    wrapped = twins_of(f"{name}ImageFilter")[0].keys()
    assert len(wrapped) >= 4
    for arguments in wrapped:
        chosen = settings(arguments[0].GetImageDimension()) if callable(settings) else settings
        ours, stock = run_twins(f"{name}ImageFilter", arguments, *make_inputs(arguments), **chosen)
        assert_same_image(ours.GetOutput(), stock.GetOutput(), **bounds)


@pytest.mark.parametrize("name", [*FILTERS, "NeighborhoodOperator"])
def test_filter_chooses_the_output_type_of_its_twin(name):
    ours, stock = twins_of(f"{name}ImageFilter")
    for image_type in {arguments[0] for arguments in ours.keys()}:  # noqa: SIM118, it is no dictionary.
        image = image_type.New()
        assert isinstance(ours.New(image), type(stock.New(image)))


def test_functions_keep_a_pipeline_on_the_device(separate_memory):
    image = make_image()
    mean = itk.ocl_mean_image_filter(image, radius=1, resident_output=True)
    mask = itk.ocl_binary_threshold_image_filter(mean, lower_threshold=100, inside_value=1, resident_output=True)
    masked = itk.ocl_multiply_image_filter(mean, mask, resident_output=True)
    assert itk.OclRuntime.GetStatistics().BytesDownloaded == 0
    np.testing.assert_array_equal(masked, np.where(np.asarray(mean) >= 100, mean, 0))


@each_wrapped(itk.OclFormulaImageFilter)
def test_formula(arguments):
    first, second = two(arguments)
    formula = itk.OclFormulaImageFilter[arguments].New(first, second, formula="a > least ? a + b : 0")
    formula.SetConstant("least", 6)
    formula.Update()
    np.testing.assert_array_equal(formula.GetOutput(), np.where(np.asarray(first) > 6, np.add(first, second), 0))


@each_wrapped(itk.OclGradientRecursiveGaussianImageFilter)
def test_gradient(arguments):
    image = make_image(arguments[0])
    gradient = itk.ocl_gradient_recursive_gaussian_image_filter(image, sigma=2, resident_output=True)
    magnitude = itk.gradient_magnitude_recursive_gaussian_image_filter(image.astype(itk.F), sigma=2)
    np.testing.assert_allclose(np.linalg.norm(gradient, axis=-1), magnitude, atol=SMOOTHING * 200)


@each_wrapped(itk.OclMinimumMaximumImageFilter)
def test_minimum_maximum(arguments):
    ours, stock = run_twins("MinimumMaximumImageFilter", arguments, *one(arguments))
    assert (ours.GetMinimum(), ours.GetMaximum()) == (stock.GetMinimum(), stock.GetMaximum())


@each_wrapped(itk.OclLabelStatisticsImageFilter)
def test_label_statistics(arguments):
    regions = make_labels(arguments[1])
    ours, stock = run_twins("LabelStatisticsImageFilter", arguments, *one(arguments), label_input=regions)
    assert ours.GetCount(2) == stock.GetCount(2) > 0
    assert ours.GetMean(3) == pytest.approx(stock.GetMean(3), rel=1e-12)


@each_wrapped(itk.OclLabelOverlapMeasuresImageFilter)
def test_label_overlap(arguments):
    images = {"source_image": make_labels(arguments[0]), "target_image": make_labels(arguments[0], 2)}
    ours, stock = run_twins("LabelOverlapMeasuresImageFilter", arguments, **images)
    assert 0.5 < ours.GetDiceCoefficient() == stock.GetDiceCoefficient() < 1


@each_wrapped(itk.OclHausdorffDistanceImageFilter)
def test_hausdorff_distance(arguments):
    images = {"input1": make_labels(arguments[0]), "input2": make_labels(arguments[1], 2)}
    ours, stock = run_twins("HausdorffDistanceImageFilter", arguments, **images)
    assert 0 < ours.GetHausdorffDistance() == pytest.approx(stock.GetHausdorffDistance(), rel=SMOOTHING)


@each_wrapped(itk.OclWarpImageFilter)
def test_warp(arguments):
    image = make_image(arguments[0])
    settings = {"displacement_field": make_field(image), "output_parameters_from_image": image}
    ours, stock = run_twins("WarpImageFilter", arguments, image, **settings)
    assert_same_image(ours.GetOutput(), stock.GetOutput(), INTERPOLATION, truncations=1)


@each_wrapped(itk.OclDisplacementFieldJacobianDeterminantFilter)
def test_jacobian_determinant(arguments):
    field = make_field(make_image(itk.Image[itk.F, arguments[0].GetImageDimension()]))
    ours, stock = run_twins("DisplacementFieldJacobianDeterminantFilter", arguments, field)
    assert_same_image(ours.GetOutput(), stock.GetOutput(), SMOOTHING, scale=1)


@pytest.mark.parametrize("dimension", [2, 3])
def test_a_field_and_its_inverse_compose_to_nothing(dimension):
    field = make_field(make_image(itk.Image[itk.F, dimension]))
    inverse = itk.ocl_invert_displacement_field_image_filter(field, max_error_tolerance_threshold=0.001)
    rest = itk.ocl_compose_displacement_fields_image_filter(field, inverse)
    inside = (slice(4, -4),) * dimension
    assert np.abs(np.asarray(rest)[inside]).max() < 0.02 * np.abs(field).max()
