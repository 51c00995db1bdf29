# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""Resampling and the fields of transforms, with transforms and interpolators that PyPI's itk made."""

import itk
import numpy as np
import pytest
from support import (
    INTERPOLATION,
    assert_same_image,
    assert_twins_agree,
    each_wrapped,
    make_affine,
    make_image,
    make_spline,
    run,
)

VOLUME = itk.Image[itk.F, 3]


def on_grid_of(image):
    return {"reference_image": image, "use_reference_image": True}


@each_wrapped(itk.OclResampleImageFilter)
def test_resample(arguments):
    grid = make_image(arguments[0])
    settings = {"transform": make_affine(grid.GetImageDimension()), **on_grid_of(grid)}
    assert_twins_agree("ResampleImageFilter", arguments, settings, tolerance=INTERPOLATION, truncations=1)


@pytest.mark.parametrize(
    "interpolator",
    [
        itk.NearestNeighborInterpolateImageFunction[VOLUME, itk.D],
        itk.BSplineInterpolateImageFunction[VOLUME, itk.D, itk.F],
        itk.GaussianInterpolateImageFunction[VOLUME, itk.D],
        *(cls for (image, *_), cls in itk.WindowedSincInterpolateImageFunction.items() if image is VOLUME),
    ],
    ids=lambda cls: cls.__name__,
)
def test_interpolator_has_a_device_form(interpolator):
    settings = {"transform": make_affine(3), "interpolator": interpolator.New(), **on_grid_of(make_image())}
    assert_twins_agree("ResampleImageFilter", (VOLUME, VOLUME), settings, tolerance=INTERPOLATION)


def make_field_transform(image):
    field = itk.transform_to_displacement_field_filter(make_spline(image), **on_grid_of(image))
    field = itk.image_from_array(np.asarray(field, dtype=np.float64), is_vector=True)
    field.SetSpacing([3, 3, 5])
    field.SetOrigin([-40, -10, 10])
    return itk.DisplacementFieldTransform[itk.D, 3].New(displacement_field=field)


def make_composite(image):
    composite = itk.CompositeTransform[itk.D, 3].New()
    composite.AddTransform(make_affine(3))
    composite.AddTransform(make_spline(image))
    return composite


def make_sum(image):
    return itk.OclAdditiveTransform[itk.D, 3].New(first_transform=make_affine(3), second_transform=make_spline(image))


@pytest.mark.parametrize("make_transform", [make_spline, make_field_transform, make_composite, make_sum])
def test_transform_has_a_device_form(make_transform):
    grid = make_image()
    settings = {"transform": make_transform(grid), "default_pixel_value": 7, **on_grid_of(grid)}
    assert_twins_agree("ResampleImageFilter", (VOLUME, VOLUME), settings, tolerance=INTERPOLATION)


@each_wrapped(itk.OclAdditiveTransform)
def test_additive_transform(arguments):
    dimension = arguments[1]
    first, second = make_affine(dimension), make_spline(make_image(itk.Image[itk.F, dimension]))
    both = itk.OclAdditiveTransform[arguments].New(first_transform=first, second_transform=second)
    point = [3.0, 14.0, 45.0][:dimension]
    expected = np.add(first.TransformPoint(point), second.TransformPoint(point)) - point
    np.testing.assert_allclose(both.TransformPoint(point), expected, rtol=1e-14)


@each_wrapped(itk.OclTransformToDisplacementFieldFilter)
def test_displacement_field(arguments):
    grid = make_image(arguments[0])
    settings = {"transform": make_affine(grid.GetImageDimension(), arguments[1]), **on_grid_of(grid)}
    stock = run(itk.TransformToDisplacementFieldFilter, arguments, **settings).GetOutput()
    ours = run(itk.OclTransformToDisplacementFieldFilter, arguments, **settings)
    assert ours.GetLastExecutionSite() is itk.OclExecutionSite.Device
    for field in ours.GetOutput(), itk.ocl_transform_to_displacement_field_filter(**settings):
        assert_same_image(field, stock, INTERPOLATION, scale=np.abs(stock).max())


@each_wrapped(itk.OclTransformToSpatialJacobianFilter)
def test_jacobian_against_differences_of_the_stock_transform(arguments):
    grid = make_image(arguments[0])
    transform = make_spline(grid)
    determinants = itk.ocl_transform_to_spatial_jacobian_filter(transform, ttype=arguments, **on_grid_of(grid))
    assert type(determinants) is arguments[0]

    dimension = grid.GetImageDimension()
    for index in np.random.default_rng(4).integers(0, 19, (50, dimension)).tolist():
        point = np.array(grid.TransformIndexToPhysicalPoint(index))
        ends = [[transform.TransformPoint(point + side * step) for step in np.eye(dimension)] for side in (1e-4, -1e-4)]
        expected = np.linalg.det(np.subtract(*ends) / 2e-4)
        assert determinants.GetPixel(index) == pytest.approx(expected, abs=INTERPOLATION)


def test_jacobian_on_a_grid_of_settings():
    determinants = itk.ocl_transform_to_spatial_jacobian_filter(make_affine(2), size=[5, 4], output_spacing=[2, 3])
    assert type(determinants) is itk.Image[itk.F, 2]
    assert tuple(determinants.GetSpacing()) == (2, 3)
    np.testing.assert_allclose(determinants, np.full((4, 5), 1.0713**2), rtol=1e-6)


def test_field_of_something_else_is_refused():
    with pytest.raises(TypeError, match="Give an ITK transform"):
        itk.ocl_transform_to_displacement_field_filter(make_image())
