# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""The dense method, and the device forms of ITK's own methods of registration and of bias correction."""

import itk
import numpy as np
import pytest
from support import assert_same_image, each_wrapped, make_affine, make_pair, run_twins, shift_of, twins_of

SHIFT = [1.5, -1.0, 0.5]
ONE_ITERATION = 1e-4


def pair_of(image_type):
    return make_pair(SHIFT[: image_type.GetImageDimension()], itk.template(image_type)[1][0].dtype)


@each_wrapped(itk.OclDenseRegistrationMethod)
def test_dense_method_finds_a_shift(arguments):
    fixed, moving = pair_of(arguments[0])
    method = itk.OclDenseRegistrationMethod[arguments].New(fixed_image=fixed, moving_image=moving)
    method.SetModel(itk.OclRegistrationModel.Rigid)
    method.Update()
    assert method.GetModel() is itk.OclRegistrationModel.Rigid
    assert shift_of(method.GetAffineTransform()) == pytest.approx(SHIFT[: fixed.ndim], abs=0.2)


def test_dense_method_gives_fields_and_quality():
    fixed, moving = pair_of(itk.Image[itk.F, 2])
    method = itk.OclDenseRegistrationMethod[type(fixed), type(moving)].New(fixed_image=fixed, moving_image=moving)
    method.SetMetric(itk.OclDenseMetric.MeanSquares)
    points = np.array([[20.0, 20], [40, 25], [30, 45]])
    method.SetLandmarks(points, points + SHIFT[:2])
    method.Update()
    assert np.asarray(method.GetForwardField())[32, 36] == pytest.approx(SHIFT[:2], abs=0.2)
    assert np.asarray(method.GetInverseField())[32, 36] == pytest.approx(-np.array(SHIFT[:2]), abs=0.2)
    quality = method.GetQuality()
    del method
    assert quality.SimilarityAfter > quality.SimilarityBefore
    assert quality.Warnings == ()
    assert "LeastJacobian=" in repr(quality)


@pytest.mark.parametrize(
    "name", ["ANTSNeighborhoodCorrelation", "Correlation", "MattesMutualInformation", "MeanSquares"]
)
def test_metric(name):
    templates = twins_of(f"{name}ImageToImageMetricv4")
    assert len(templates[0]) == 4
    for arguments in templates[0].keys():  # noqa: SIM118, it is no dictionary.
        fixed, moving = pair_of(arguments[0])
        settings = {"fixed_image": fixed, "moving_image": moving, "moving_transform": make_affine(fixed.ndim)}
        ours, stock = (template[arguments].New(**settings) for template in templates)
        ours.Initialize()
        stock.Initialize()
        assert ours.GetValue() == pytest.approx(stock.GetValue(), rel=ONE_ITERATION)
        assert ours.GetLastExecutionSite() is itk.OclExecutionSite.Device


@each_wrapped(itk.OclSyNImageRegistrationMethod)
def test_syn(arguments):
    fixed, moving = pair_of(arguments[0])
    fields = []
    for template in twins_of("SyNImageRegistrationMethod"):
        method = template[arguments].New(fixed_image=fixed, moving_image=moving, number_of_levels=1)
        method.SetMetric(itk.MeanSquaresImageToImageMetricv4[arguments].New())
        # ITK's wrapping takes an itk.Array here for an empty one, and then crashes.
        method.SetNumberOfIterationsPerLevel([1])
        itk.OclRuntime.ResetStatistics()
        method.Update()
        assert (itk.OclRuntime.GetStatistics().Launches > 0) == (not fields)
        fields.append([list(method.GetTransform().TransformPoint([at] * fixed.ndim)) for at in range(10, 25)])
    assert np.abs(np.array(fields[1])[:, 0] - range(10, 25)).max() > 0.01
    np.testing.assert_allclose(*fields, rtol=0, atol=ONE_ITERATION)


@pytest.mark.parametrize("name", ["DemonsRegistrationFilter", "DiffeomorphicDemonsRegistrationFilter"])
def test_demons(name):
    for arguments in twins_of(name)[0].keys():  # noqa: SIM118, it is no dictionary.
        fixed, moving = pair_of(arguments[0])
        ours, stock = run_twins(name, arguments, fixed_image=fixed, moving_image=moving, number_of_iterations=1)
        assert_same_image(ours.GetOutput(), stock.GetOutput(), ONE_ITERATION, scale=1)


@each_wrapped(itk.OclN4BiasFieldCorrectionImageFilter)
def test_n4(arguments):
    image = pair_of(arguments[0])[0]
    np.asarray(image)[...] += 10
    # New() spreads a list over the setter's arguments.
    settings = {"number_of_fitting_levels": 1, "maximum_number_of_iterations": [[2]]}
    ours, stock = run_twins("N4BiasFieldCorrectionImageFilter", arguments, image, **settings)
    assert_same_image(ours.GetOutput(), stock.GetOutput(), 1e-3, truncations=1)
