# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""Images, transforms and comparisons that the tests share."""

import os
import subprocess
import sys

import itk
import numpy as np
import pytest

SMOOTHING = 1e-5
INTERPOLATION = 1e-4


def each_wrapped(template):
    """Runs a test with the template arguments of each wrapped class, as `arguments`."""
    classes = template.items()
    names = [cls.__name__.removeprefix("itk") for _, cls in classes]
    return pytest.mark.parametrize("arguments", [arguments for arguments, _ in classes], ids=names)


def make_image(image_type=None):
    """Noise from 0 to 200, on an oblique grid with unequal spacing."""
    image_type = image_type or itk.Image[itk.F, 3]
    template, (_, dimension) = itk.template(image_type)
    image = image_type.New()
    image.SetRegions([37, 26, 19][:dimension])
    if template is itk.VectorImage:
        image.SetNumberOfComponentsPerPixel(5)
    image.Allocate()
    image.SetSpacing([0.9, 1.3, 2.1][:dimension])
    image.SetOrigin([-11.3, 4.7, 30.1][:dimension])
    direction = np.eye(dimension)
    direction[:2, :2] = [[0.96, -0.28], [0.28, 0.96]]
    image.SetDirection(direction)
    pixels = itk.array_view_from_image(image)
    pixels[...] = np.random.default_rng(1).uniform(0, 200, pixels.shape)
    return image


def make_affine(dimension, parameter_type=itk.D):
    transform = itk.AffineTransform[parameter_type, dimension].New()
    transform.Rotate(0, 1, 0.1371)
    transform.Scale(1.0713)
    transform.Translate([0.613, -1.171, -2.377][:dimension])
    return transform


def make_spline(image):
    """Its domain reaches beyond the image."""
    dimension = image.GetImageDimension()
    transform = itk.BSplineTransform[itk.D, dimension, 3].New()
    transform.SetTransformDomainOrigin([origin - 30 for origin in image.GetOrigin()])
    transform.SetTransformDomainPhysicalDimensions([120] * dimension)
    transform.SetTransformDomainMeshSize([6] * dimension)
    parameters = itk.OptimizerParameters[itk.D](transform.GetNumberOfParameters())
    for index, value in enumerate(np.random.default_rng(2).uniform(-3, 3, len(parameters))):
        parameters[index] = value
    transform.SetParametersByValue(parameters)
    return transform


def make_field(image):
    """Smooth displacements of up to 1.5 mm on the image's grid."""
    waves = [np.sin(0.15 * index + axis) for axis, index in enumerate(np.indices(image.shape))]
    field = itk.Image[itk.Vector[itk.F, image.ndim], image.ndim].New(regions=image.GetLargestPossibleRegion())
    field.Allocate()
    itk.array_view_from_image(field)[...] = 1.5 * np.stack(waves, axis=-1)
    field.CopyInformation(image)
    return field


def make_pair(shift, dtype=np.float32):
    """Two views of some blobs, in which a fixed point p lies at p + shift."""
    dimension = len(shift)
    points = np.stack(np.indices((64, 72) if dimension == 2 else (32, 36, 40))[::-1], axis=-1)
    centres = np.random.default_rng(3).uniform(0.3, 0.7, (6, dimension)) * points.max(axis=tuple(range(dimension)))

    def view(offset):
        blobs = sum(np.exp(-np.square(points - centre - offset).sum(axis=-1) / 40) for centre in centres)
        return itk.image_from_array((60 * blobs).astype(dtype))

    return view(0), view(np.array(shift))


def shift_of(transform):
    """How far it moves the middle of such a pair."""
    middle = [20.0] * transform.GetInputSpaceDimension()
    return np.array(transform.TransformPoint(middle)) - middle


def run(template, arguments, *inputs, **settings):
    """The updated filter."""
    instance = template[arguments].New(*inputs, **settings)
    instance.Update()
    return instance


def twins_of(name):
    return getattr(itk, f"Ocl{name}"), getattr(itk, name)


def run_twins(name, arguments, *inputs, **settings):
    ours, stock = (template[arguments].New(*inputs, **settings) for template in twins_of(name))
    for twin in ours, stock:
        if hasattr(twin, "InPlaceOff"):
            twin.InPlaceOff()
        twin.Update()
    assert isinstance(ours, type(stock))
    assert ours.GetLastExecutionSite() is itk.OclExecutionSite.Device
    return ours, stock


def assert_same_image(ours, stock, tolerance=0.0, truncations=0, scale=200):
    """The bounds are those of docs/reference/filters.md: a share of the range, or a grey level for each pass."""
    assert type(ours) is type(stock)
    assert ours.GetLargestPossibleRegion() == stock.GetLargestPossibleRegion()
    for key in "origin", "spacing", "direction":
        np.testing.assert_array_equal(ours[key], stock[key])
    bound = max(tolerance * scale, 0 if stock.dtype.kind == "f" else truncations)
    found, expected = (itk.array_from_image(image).astype(np.float64) for image in (ours, stock))
    assert np.ptp(expected) > 0
    np.testing.assert_allclose(found, expected, rtol=0, atol=bound)


def assert_twins_agree(name, arguments, settings, **bounds):
    """Runs itk.Ocl<name> on the device and itk.<name>, and compares all their outputs."""
    image = make_image(arguments[0])
    ours, stock = run_twins(name, arguments, image, **settings)
    assert ours.GetNumberOfIndexedOutputs() == stock.GetNumberOfIndexedOutputs()
    for index in range(stock.GetNumberOfIndexedOutputs()):
        assert_same_image(ours.GetOutput(index), stock.GetOutput(index), **bounds)


def run_python(*arguments, **environment):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True, timeout=600)
