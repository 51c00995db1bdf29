# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

import subprocess
import sys
from pathlib import Path

import numpy as np
import oclimaging
import pytest
import SimpleITK as sitk
from subjects import assert_same, bend, pixels_of

WEIGHTS = np.arange(15, dtype=np.float32).reshape(1, 3, 5)
BOX = sitk.sitkBox


@pytest.mark.parametrize(
    ("ours", "stock", "tolerance"),
    [
        (lambda x: oclimaging.formula("a * b + shift", x, x, shift=2), lambda x: x * x + 2, 1e-6),
        (lambda x: oclimaging.binary_threshold(x, 20, 70), lambda x: sitk.BinaryThreshold(x, 20, 70), 0),
        (lambda x: oclimaging.clamp(x, upper=70), lambda x: sitk.Clamp(x, upperBound=70), 0),
        (lambda x: oclimaging.rescale_intensity(x, -1, 3), lambda x: sitk.RescaleIntensity(x, -1, 3), 1e-6),
        (oclimaging.normalize, lambda x: sitk.Cast(sitk.Normalize(x), sitk.sitkFloat32), 1e-5),
        (
            lambda x: oclimaging.binary_threshold(x * x, upper=oclimaging.otsu_threshold(x * x, bins=128)),
            lambda x: sitk.OtsuThreshold(x * x),
            0,
        ),
        (
            lambda x: oclimaging.match_histogram(x, x * x, match_points=5),
            lambda x: sitk.HistogramMatching(x, x * x, 256, 5),
            1e-5,
        ),
        (oclimaging.diffuse, lambda x: sitk.GradientAnisotropicDiffusion(x, timeStep=0.9 / 16), 1e-5),
        (lambda x: oclimaging.mean(x, (2, 1, 0)), lambda x: sitk.Mean(x, (2, 1, 0)), 1e-6),
        (lambda x: oclimaging.median(x, (2, 1, 0)), lambda x: sitk.Median(x, (2, 1, 0)), 0),
        (
            lambda x: oclimaging.correlate(x, WEIGHTS),
            lambda x: sitk.Convolution(x, sitk.GetImageFromArray(WEIGHTS[:, ::-1, ::-1])),
            1e-6,
        ),
        (oclimaging.gradient_magnitude, sitk.GradientMagnitude, 1e-6),
        (lambda x: oclimaging.dilate(x, (3, 2, 1)), lambda x: sitk.GrayscaleDilate(x, (3, 2, 1)), 0),
        (lambda x: oclimaging.erode(x, 1, shape="box"), lambda x: sitk.GrayscaleErode(x, (1, 1, 1), BOX), 0),
        (lambda x: oclimaging.connected_components(x > 80), lambda x: sitk.ConnectedComponent(x > 80), 0),
        (
            lambda x: oclimaging.relabel(sitk.ConnectedComponent(x > 80), minimum_size=3),
            lambda x: sitk.RelabelComponent(sitk.ConnectedComponent(x > 80), 3),
            0,
        ),
        (lambda x: oclimaging.fill_holes(x > 30), lambda x: sitk.BinaryFillhole(x > 30), 0),
        (
            lambda x: oclimaging.distance_map(x > 98),
            lambda x: sitk.SignedMaurerDistanceMap(x > 98, squaredDistance=False, useImageSpacing=True),
            1e-6,
        ),
    ],
)
def test_a_filter_gives_the_result_of_itk(ours, stock, tolerance, volume):
    assert_same(ours(volume), stock(volume), tolerance)


def run_itkocl(*arguments):
    subprocess.run([Path(sys.executable).with_name("itkocl"), *map(str, arguments)], check=True)


@pytest.mark.parametrize("interpolator", ["nearest", "linear", "cubic", "lanczos", "gaussian"])
def test_resample_gives_the_result_of_the_command(interpolator, volume, tmp_path):
    given, transform, expected = tmp_path / "in.mha", tmp_path / "bend.tfm", tmp_path / "out.mha"
    sitk.WriteImage(volume, given)
    bend(volume).WriteTransform(str(transform))
    options = {"transform": transform, "interpolator": interpolator, "spacing": 1.3, "default_value": 7}
    run_itkocl("resample", given, expected, *(f"--{key.replace('_', '-')}={value}" for key, value in options.items()))
    assert_same(oclimaging.resample(volume, **options), sitk.ReadImage(expected))


@pytest.mark.parametrize("kind", ["standard", "recursive", "generic"])
def test_pyramid_gives_the_result_of_the_command(kind, volume, tmp_path):
    sitk.WriteImage(volume, tmp_path / "in.mha")
    run_itkocl("pyramid", tmp_path / "in.mha", tmp_path, "--levels", 3, "--kind", kind)
    levels = oclimaging.pyramid(volume, 3, kind=kind)
    assert len(levels) == 3
    for number, level in enumerate(levels):
        assert_same(level, sitk.ReadImage(tmp_path / f"level{number}.mha"))


def test_each_frame_of_a_series_is_resampled_and_reduced(volume):
    series = sitk.JoinSeries([volume, volume * 2])
    moved = oclimaging.resample(series, reference=volume, transform=bend(volume))
    assert_same(moved[:, :, :, 1], sitk.Resample(volume * 2, bend(volume)))
    coarse = oclimaging.pyramid(series, 2, keep_time=True)[0]
    assert_same(coarse[:, :, :, 0], oclimaging.pyramid(volume, 2)[0])


def test_integers_are_rounded_and_clamped():
    pixels = np.array([[-3, 0.4, 0.6, 300]] * 4)
    assert oclimaging.smooth(pixels, 0, pixel_type="uint8")[0].tolist() == [0, 0, 1, 255]


def test_an_image_may_be_larger_than_the_budget():
    image = sitk.GetImageFromArray(np.random.default_rng(0).random((60, 90, 100), np.float32))
    oclimaging.set_memory_limit(1 << 20)
    try:
        smoothed = oclimaging.convert(oclimaging.smooth(oclimaging.to_device(image), 1), "SimpleITK")
    finally:
        oclimaging.set_memory_limit(0)
    assert_same(smoothed, sitk.SmoothingRecursiveGaussian(image, 1))


def test_labels_are_made_fused_and_measured(pair):
    fixed, _, labels, other = pair
    assert_same(oclimaging.mask(fixed, threshold=30), fixed > 30, 0)
    assert_same(oclimaging.fuse(iter([labels, other, labels])), labels, 0)
    stock = sitk.LabelOverlapMeasuresImageFilter()
    stock.Execute(labels, other)
    rows = {row["label"]: row for row in oclimaging.overlap(labels, other)}
    assert rows[2]["dice"] == pytest.approx(stock.GetDiceCoefficient(2))
    rows = {row["label"]: row for row in oclimaging.stats(fixed, labels=labels)}
    assert rows[1]["mean"] == pytest.approx(pixels_of(fixed)[pixels_of(labels) == 1].mean())
    assert "52" in oclimaging.info(fixed)


def test_messages_name_the_arguments(pair):
    with pytest.raises(oclimaging.Error, match=r"^`labels\[1\]` is not on the grid of `labels\[0\]`"):
        oclimaging.fuse([pair[2], pixels_of(pair[2])])
    with pytest.raises(TypeError, match="give a list"):
        oclimaging.fuse("labels.mha")
    with pytest.warns(UserWarning, match="foreground=255"):
        oclimaging.fill_holes(np.uint8([[0, 255], [0, 0]]))


def test_a_series_is_smoothed_in_time_only_if_asked():
    series = np.random.default_rng(0).random((4, 5, 6, 7), np.float32)
    alone = [oclimaging.smooth(frame, 2) for frame in series]
    for sigma in (2, (2, 2, 2)):
        np.testing.assert_allclose(oclimaging.smooth(series, sigma), alone, atol=1e-5)
    assert np.abs(oclimaging.smooth(series, (2, 2, 2, 2)) - alone).max() > 0.01
    with pytest.warns(UserWarning, match="keep_time"):
        oclimaging.pyramid(series, 1)


def test_n4_gives_the_result_of_itk(pair):
    image, mask = pair[0], pair[0] > 30
    corrected = oclimaging.n4(image, mask=mask, shrink=1, iterations=[2, 2], no_rescale=True)
    stock = sitk.N4BiasFieldCorrectionImageFilter()
    stock.SetConvergenceThreshold(0)
    stock.SetMaximumNumberOfIterations([2, 2])
    expected = stock.Execute(image, mask)
    assert_same(sitk.Mask(corrected, mask), sitk.Mask(expected, mask), 1e-3)


def test_values_at_the_edges_of_their_types_are_kept():
    assert oclimaging.clamp(np.array([[2**62 + 1, -5]]), 0).tolist() == [[2**62 + 1, 0]]
    assert oclimaging.relabel(np.array([[3e9, 4e9, 4e9, 0]])).tolist() == [[2, 1, 1, 0]]
    assert oclimaging.binary_threshold(np.float32([[0.1, 0.3, 0.4]]), 0.1, 0.3).tolist() == [[1, 1, 0]]
    shift = sitk.TranslationTransform(2, (1, 0))
    for given, pixel_type, expected in (
        ("u1", "i2", [200, -1000]),
        ("i2", "i1", [127, -128]),
        ("u1", "f4", [200, -1000]),
    ):
        pixels = np.full((2, 2), 200, given)
        moved = oclimaging.resample(pixels, transform=shift, labels=True, default_value=-1000, pixel_type=pixel_type)
        assert moved[0].tolist() == expected
