# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""Other programs must get the images of `itkocl register` from its transforms."""

import subprocess

import numpy as np
import pytest
import SimpleITK as sitk

BRAIN = "/usr/share/mricron/templates/ch2.nii.gz"


def run(*words):
    subprocess.run([str(word) for word in words], check=True)


def make_pair(dimension):
    """A head and its bent copy, on oblique and anisotropic grids that differ, one of them left-handed."""
    head = sitk.SmoothingRecursiveGaussian(sitk.ReadImage(BRAIN, sitk.sitkFloat32), 2)
    moving = sitk.Shrink(head, [4, 4, 5]) if dimension == 3 else head[:, :, 80]
    bend = sitk.BSplineTransformInitializer(moving, [3] * dimension)
    bend.SetParameters(np.random.default_rng(1).normal(0, 4, bend.GetNumberOfParameters()))
    fixed = sitk.Flip(sitk.Resample(moving, bend)[2:, 1:-3], [True] + [False] * (dimension - 1))
    turn = sitk.Euler3DTransform([0, 0, 0], 0.4, -1.1, 2) if dimension == 3 else sitk.Euler2DTransform([0, 0], 2)
    return fixed, sitk.TransformGeometry(moving, turn)


@pytest.fixture(scope="module", params=[(3, "nii.gz"), (3, "nrrd"), (3, "mha"), (2, "nii.gz")], ids=str)
def case(request, tmp_path_factory):
    dimension, extension = request.param
    folder = tmp_path_factory.mktemp("register")
    for name, image in zip(("fixed", "moving"), make_pair(dimension), strict=True):
        sitk.WriteImage(image, folder / f"{name}.mha")
    for model in ("dense", "affine"):
        images = folder / "fixed.mha", folder / "moving.mha"
        run("itkocl", "register", *images, folder / model, "--format", extension, "--model", model)
    return folder, extension


def apply_with_simpleitk(image, reference, transform, output):
    if transform.suffix == ".mat":
        applied = sitk.ReadTransform(transform)
    else:
        applied = sitk.DisplacementFieldTransform(sitk.ReadImage(transform, sitk.sitkVectorFloat64))
    moved = sitk.Resample(sitk.ReadImage(image), sitk.ReadImage(reference), applied, sitk.sitkLinear, -1)
    sitk.WriteImage(moved, output)


def apply_with_ants(image, reference, transform, output):
    dimension = sitk.ReadImage(image).GetDimension()
    run("antsApplyTransforms", "-d", dimension, "-i", image, "-r", reference, "-t", transform, "-o", output, "-f", -1)


def pixels_of(file):
    return sitk.GetArrayFromImage(sitk.ReadImage(file))


@pytest.mark.parametrize("apply", [apply_with_simpleitk, apply_with_ants])
def test_gets_our_images(case, apply):
    folder, extension = case
    fixed, moving, output = folder / "fixed.mha", folder / "moving.mha", folder / "output.mha"
    for model, transform in ("dense", f"forward.{extension}"), ("affine", "affine.mat"):
        apply(moving, fixed, folder / model / transform, output)
        theirs, ours = pixels_of(output), pixels_of(folder / model / f"warped.{extension}")
        inside = theirs != -1
        assert inside.mean() > 0.8
        # Round-off decides whether a voxel at the very edge is inside.
        assert (np.abs(theirs - ours)[inside] > 0.01).sum() <= 2

    apply(fixed, moving, folder / "dense" / f"inverse.{extension}", output)
    back = pixels_of(output)
    assert np.corrcoef(back[back != -1], pixels_of(moving)[back != -1])[0, 1] > 0.98
