# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""Images for the tests. The reference throughout is SimpleITK, which is stock ITK."""

import numpy as np
import SimpleITK as sitk


def oblique_image(pixels, is_vector=False):
    image = sitk.GetImageFromArray(pixels, isVector=is_vector)
    image.SetSpacing((0.9, 1.1, 1.4))
    image.SetOrigin((-12, 7, 31))
    image.SetDirection(sitk.Euler3DTransform((0, 0, 0), 0.2, -0.3, 0.4).GetMatrix())
    return image


def draw_subject(shape):
    """An ellipsoid with blobs inside, which has no symmetry."""
    places = np.stack(np.meshgrid(*(np.linspace(-1, 1, size) for size in shape), indexing="ij"), axis=-1)
    pixels = 60 / (1 + np.exp(25 * (np.linalg.norm(places, axis=-1) - 0.7)))
    for centre in np.random.default_rng(2).uniform(-0.4, 0.4, (9, len(shape))):
        pixels += 60 * np.exp(-np.square(places - centre).sum(axis=-1) / 0.03)
    return pixels.astype(np.float32)


def bend(image, seed=3):
    spline = sitk.BSplineTransformInitializer(image, [2] * image.GetDimension())
    spline.SetParameters(np.random.default_rng(seed).uniform(-4, 4, spline.GetNumberOfParameters()).tolist())
    return spline


def deform(image, interpolator, seed=3):
    shift = sitk.TranslationTransform(image.GetDimension(), (2.5, -2, 1.5)[: image.GetDimension()])
    return sitk.Resample(image, sitk.CompositeTransform([shift, bend(image, seed)]), interpolator)


def pixels_of(image):
    return sitk.GetArrayFromImage(image)


def dice(one, other, label=2):
    one, other = one == label, other == label
    return 2 * (one & other).sum() / (one.sum() + other.sum())


def assert_same(found, expected, tolerance=1e-4):
    """The tolerance is a share of the largest value."""
    assert found.GetPixelID() == expected.GetPixelID()
    np.testing.assert_allclose(found.GetSpacing(), expected.GetSpacing(), rtol=1e-6)
    np.testing.assert_allclose(found.GetOrigin(), expected.GetOrigin(), atol=1e-4)
    np.testing.assert_allclose(found.GetDirection(), expected.GetDirection(), atol=1e-6)
    limit = tolerance * np.abs(pixels_of(expected)).max()
    np.testing.assert_allclose(pixels_of(found), pixels_of(expected), rtol=0, atol=limit)
