# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

import json
import pickle
import subprocess
import sys
from pathlib import Path

import nibabel
import numpy as np
import oclimaging
import pytest
import SimpleITK as sitk
from subjects import assert_same, deform, dice, draw_subject, pixels_of


def test_a_result_carries_labels_both_ways(pair, result):
    fixed_labels, moving_labels = pixels_of(pair[2]), pixels_of(pair[3])
    assert dice(fixed_labels, moving_labels) < 0.6
    assert dice(fixed_labels, pixels_of(result.labels)) > 0.9
    assert_same(result.apply(pair[3], interpolator="nearest"), result.labels, 0)
    assert dice(moving_labels, pixels_of(result.apply(pair[2], inverse=True, labels=True))) > 0.9
    assert result._repr_png_().startswith(b"\x89PNG")
    assert_same(pickle.loads(pickle.dumps(result)).apply(pair[3], labels=True), result.labels, 0)


def test_a_saved_result_is_that_of_the_command(pair, result, tmp_path):
    for name, image in zip(("fixed", "moving", "unused", "labels"), pair, strict=True):
        sitk.WriteImage(image, tmp_path / f"{name}.mha")
    command = ["register", "fixed.mha", "moving.mha", "command", "--labels", "labels.mha", "--format", "mha"]
    subprocess.run([Path(sys.executable).with_name("itkocl"), *command], cwd=tmp_path, check=True)
    result.save(tmp_path / "python", format="nii")  # The next run takes its place.
    result.save(tmp_path / "python", format="mha")

    ours, theirs = tmp_path / "python", tmp_path / "command"
    assert {file.name for file in ours.iterdir()} == {file.name for file in theirs.iterdir()}
    for name in ("warped", "labels", "forward", "inverse"):
        assert_same(sitk.ReadImage(ours / f"{name}.mha"), sitk.ReadImage(theirs / f"{name}.mha"), 1e-6)
    assert (ours / "affine.mat").read_bytes() == (theirs / "affine.mat").read_bytes()
    figures = [json.loads((folder / "quality.json").read_text()) for folder in (ours, theirs)]
    assert list(figures[0]) == list(figures[1])
    assert figures[0]["similarity"] == figures[1]["similarity"]


@pytest.mark.filterwarnings("ignore:.*beyond the transform's reach")
def test_transforms_are_inverted_joined_and_measured(pair, result, tmp_path):
    fixed, moving = pair[:2]
    places = np.array([fixed.TransformIndexToPhysicalPoint(index) for index in [(26, 22, 18), (20, 25, 15)]])
    result.forward.save(tmp_path / "forward.nii.gz")
    stock = sitk.DisplacementFieldTransform(sitk.ReadImage(tmp_path / "forward.nii.gz", sitk.sitkVectorFloat64))
    moved = oclimaging.points(places, result.forward)
    np.testing.assert_allclose(moved, [stock.TransformPoint(place) for place in places], atol=1e-4)

    for inverse in (result.inverse, oclimaging.invert(result.forward, reference=moving)):
        np.testing.assert_allclose(oclimaging.points(moved, inverse), places, atol=0.05)
    there_and_back = oclimaging.compose(result.affine, oclimaging.invert(result.affine), reference=fixed)
    assert np.abs(there_and_back.field).max() < 1e-4
    determinant = pixels_of(oclimaging.jacobian(result.affine, reference=fixed))
    np.testing.assert_allclose(determinant, np.linalg.det(result.affine.matrix), rtol=1e-5)


def test_a_failure_gives_a_warning():
    noise = np.random.default_rng(0).random((2, 64, 64))
    with pytest.warns(UserWarning):
        assert oclimaging.register(noise[0], noise[1], model="rigid").quality["warnings"]


def test_elastix_takes_files_and_dictionaries_and_transformix_reads_its_result(tmp_path):
    fixed = sitk.GetImageFromArray(draw_subject((80, 96)))
    moving = deform(fixed, sitk.sitkLinear)
    (tmp_path / "shift.txt").write_text(
        '(Registration "MultiResolutionRegistration")(Transform "TranslationTransform")(Metric "AdvancedMeanSquares")'
        '(Optimizer "AdaptiveStochasticGradientDescent")(ImageSampler "Random")(NewSamplesEveryIteration "true")'
        "(NumberOfResolutions 2)(MaximumNumberOfIterations 50)".replace(")", ")\n")
    )
    spline = oclimaging.default_parameters("bspline") | {
        "Metric": "AdvancedMeanSquares",
        "MaximumNumberOfIterations": np.int64(100),
        "FinalGridSpacingInVoxels": (20, 20.0),
        "ResultImagePixelType": "float",
        "WriteResultImage": True,
    }
    found = oclimaging.elastix(fixed, moving, [tmp_path / "shift.txt", spline])
    assert np.std(pixels_of(found.warped - fixed)) < 0.1 * np.std(pixels_of(moving - fixed))
    assert found._repr_png_().startswith(b"\x89PNG")

    (tmp_path / "out").mkdir()
    (tmp_path / "out" / "TransformParameters.2.txt").touch()
    found.save(tmp_path / "out", format="mha")
    assert len(list(tmp_path.glob("out/TransformParameters.*"))) == 2
    sitk.WriteImage(moving, tmp_path / "moving.mha")
    last = tmp_path / "out" / "TransformParameters.1.txt"
    subprocess.run(["transformix", "-in", "../moving.mha", "-tp", last, "-out", ".."], cwd=last.parent, check=True)
    expected = sitk.ReadImage(next(tmp_path.glob("result.*")))
    assert_same(sitk.ReadImage(tmp_path / "out" / "result.mha"), expected)
    assert_same(found.apply(moving), expected)
    assert_same(oclimaging.resample(moving, transform=last, interpolator="cubic"), expected)
    np.testing.assert_allclose(oclimaging.points([40, 40], found.forward), oclimaging.points([40, 40], last))


def test_elastix_takes_built_in_names_and_starts_from_a_transform_of_itk(tmp_path):
    assert oclimaging.default_parameters("brain-affine")["Transform"] == ["AffineTransform"]
    with pytest.raises(ValueError, match="fine-bspline"):
        oclimaging.default_parameters("elastic")
    fixed = sitk.GetImageFromArray(draw_subject((80, 96)))
    turn, shift = sitk.Euler2DTransform((48, 40), 2.0, (0, 0)), sitk.TranslationTransform(2, (2, -1))
    known = sitk.CompositeTransform([shift, turn])
    moving = sitk.Resample(fixed, known.GetInverse())
    found = oclimaging.elastix(fixed, moving, "translation", initial=turn)
    np.testing.assert_allclose(oclimaging.points([30, 30], found.forward), known.TransformPoint((30, 30)), atol=0.2)

    found.save(tmp_path)
    sitk.WriteImage(moving, tmp_path / "moving.mha")
    last = tmp_path / "TransformParameters.1.txt"
    (tmp_path / "theirs").mkdir()
    subprocess.run(["transformix", "-in", "moving.mha", "-tp", last, "-out", "theirs"], cwd=tmp_path, check=True)
    assert_same(found.warped, sitk.ReadImage(next(tmp_path.glob("theirs/result.*"))))
    field = oclimaging.compose(turn, reference=fixed)
    with pytest.raises(ValueError, match="neither linear nor a B-spline"):
        oclimaging.elastix(fixed, moving, "translation", initial=field)


def test_motion_and_template_return_their_images(tmp_path):
    subject = draw_subject((48, 56))
    frames = [np.roll(subject, shift, axis=1) for shift in (-2, 0, 2)]
    corrected, rows = oclimaging.motion(np.stack(frames), tmp_path / "motion", reference=1, format=".nrrd")
    assert len(rows) == 3
    np.testing.assert_allclose(corrected, [subject] * 3, atol=1)
    average = oclimaging.template(iter(frames), tmp_path / "template", rounds=1, model="rigid")
    assert average.max() == pytest.approx(subject.max(), rel=0.05)
    with pytest.raises(ValueError, match="one frame"):
        oclimaging.motion(nibabel.Nifti1Image(np.stack(frames).T[..., None], np.eye(4)), tmp_path / "motion")


def test_an_array_beside_an_image_with_a_geometry_gets_a_warning(pair, result):
    labels = pixels_of(pair[3])
    with pytest.warns(UserWarning, match="image is an array"):
        result.apply(labels, labels=True)
    fixed = oclimaging.Image(draw_subject((48, 56)), spacing=1.1)
    with pytest.warns(UserWarning, match="labels is an array"), pytest.warns(UserWarning, match="fixed_mask is an"):
        oclimaging.register(fixed, fixed, model="rigid", labels=fixed[...] > 30, fixed_mask=np.ones(fixed.shape))


def test_elastix_on_a_series_of_planes_has_no_picture_and_names_a_wrong_start(tmp_path):
    series = np.stack([np.roll(draw_subject((32, 32)), shift, axis=1) for shift in (-1, 1)])
    stack = oclimaging.default_parameters("translation") | {
        "Transform": "TranslationStackTransform",
        "Metric": "VarianceOverLastDimensionMetric",
        "NumberOfResolutions": 1,
        "MaximumNumberOfIterations": 1,
    }
    assert oclimaging.elastix(series, series, stack)._repr_png_() is None
    with pytest.raises(ValueError, match="one frame"):
        oclimaging.elastix(nibabel.Nifti1Image(series.T[..., None], np.eye(4)), series, stack)
    sitk.TranslationTransform(3).WriteTransform(str(tmp_path / "start.mat"))
    with pytest.raises(ValueError, match="transform file of elastix"):
        oclimaging.elastix(series, series, stack, initial=tmp_path / "start.mat")
