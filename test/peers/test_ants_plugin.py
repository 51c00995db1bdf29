"""Unmodified ANTs must use the device through the plug-in, and get its own results."""

import gzip
import re

import numpy as np
import pytest
import SimpleITK as sitk


@pytest.mark.parametrize("precision", ["--float 1", "--float 0"])
def test_smooths_and_resamples(ants, pair, precision):
    # A stage that has converged turns round-off into steps, so these are short. A step of 0.1 would equal the
    # tolerance with which SyN inverts its fields, and round-off would then decide when that stops.
    metric = f"-m MeanSquares[{pair.fixed},{pair.moving},1,0]"
    stock, ours = ants.both(
        f"antsRegistration -d 3 {precision} -o [to,warped.mha] "
        f"-t Affine[0.1] {metric} -c [2x1,1e-9,10] -f 4x2 -s 2x1vox "
        f"-t SyN[0.2,3,0] {metric} -c [3x0,1e-9,10] -f 2x1 -s 1x0vox"
    )
    assert ours.on_device["OclSmoothingRecursiveGaussianImageFilter"] >= 6
    assert ours.on_device["OclResampleImageFilter"] >= 1
    assert ours.difference(stock, "warped.mha") <= 1e-4

    stock, ours = ants.both(
        f"antsApplyTransforms -d 3 {precision} -i {pair.moving} -r {pair.fixed} -o applied.mha -n BSpline "
        f"-t {stock.folder}/to1Warp.nii.gz -t {stock.folder}/to0GenericAffine.mat"
    )
    assert ours.on_device["OclResampleImageFilter"] == 1
    assert ours.difference(stock, "applied.mha") <= 1e-4


@pytest.mark.parametrize("precision", ["--float 1", "--float 0"])
def test_registers_as_the_usual_script_does(ants, pair, precision):
    images = f"{pair.fixed},{pair.moving}"
    linear = f"-m MI[{images},1,32,Regular,0.25] -c [4x2,1e-9,10] -f 2x1 -s 1x0vox"
    stock, ours = ants.both(
        f"antsRegistration -d 3 {precision} -o [to,warped.mha] -w [0.005,0.995] -r [{images},1] "
        f"-t Rigid[0.1] {linear} -t Affine[0.1] {linear} "
        f"-t SyN[0.2,3,0] -m CC[{images},1,2] -c [6x4,1e-6,10] -f 3x2 -s 1x0vox"
    )
    assert ours.on_device["OclMattesMutualInformationImageToImageMetricv4"] >= 12
    assert ours.on_device["OclSyNImageRegistrationMethod"] == 2
    assert ours.on_device["OclComposeDisplacementFieldsImageFilter"] >= 2
    assert not ours.warnings

    fixed = sitk.GetArrayFromImage(sitk.ReadImage(pair.fixed))
    found, expected = (np.std(run.pixels("warped.mha") - fixed) for run in (ours, stock))
    assert expected < 0.2 * np.std(fixed)
    assert found == pytest.approx(expected, rel=0.02)


def test_syn_with_several_metrics_masks_and_a_restriction_goes_on_from_its_state(ants, pair):
    images = f"{pair.fixed},{pair.moving}"
    stage = (
        f"antsRegistration -d 3 -t SyN[0.2,3,0.5] -m CC[{images},1,1] -m Demons[{images},0.5] -m MI[{images},0.5,16] "
        f"-x [{pair.mask},NULL] -g 1x0.5x0 -c 2 -f 3 -s 1vox -a 1"
    )
    stock, ours = ants.both(
        f"{stage} -r [{images},1] -o first -j state.h5 && {stage} -k state.h5 -i 1 -o [second,warped.mha] -z 0"
    )
    assert ours.on_device["OclSyNImageRegistrationMethod"] == 2
    assert ours.difference(stock, "warped.mha") <= 1e-3


@pytest.mark.parametrize(
    ("transform", "metric", "name"),
    [
        ("Similarity[0.1]", "GC[{},1,0,Random,0.3]", "OclCorrelationImageToImageMetricv4"),
        ("GaussianDisplacementField[0.2,3,0]", "CC[{},1,1]", "OclANTSNeighborhoodCorrelationImageToImageMetricv4"),
        ("BSplineSyN[0.1,3x3x3,0,3]", "MeanSquares[{},1,0]", "OclMeanSquaresImageToImageMetricv4"),
    ],
)
def test_other_transforms_get_the_metric(ants, pair, transform, metric, name):
    images = f"{pair.fixed},{pair.moving}"
    stock, ours = ants.both(
        f"antsRegistration -d 3 -r [{images},1] -t {transform} -m {metric.format(images)} "
        "-c 1 -f 3 -s 1vox -o [to,warped.mha]"
    )
    assert ours.on_device[name] >= 2
    assert ours.difference(stock, "warped.mha") <= 1e-3


def test_corrects_the_bias_field(ants, pair):
    stock, ours = ants.both(
        f"N4BiasFieldCorrection -d 3 -i {pair.fixed} -x {pair.mask} -s 2 -c [10x10,0] -o [corrected.mha,field.mha]"
    )
    assert ours.on_device["OclN4BiasFieldCorrectionImageFilter"] == 1
    assert np.ptp(stock.pixels("field.mha")) > 0.05
    assert np.abs(ours.pixels("field.mha") / stock.pixels("field.mha") - 1).max() <= 1e-3


@pytest.mark.parametrize("has_mask", [False, True])
def test_threads_draw_the_same_samples(ants, pair, has_mask):
    command = (
        f"antsRegistration -v 1 -d 3 -o to -t Rigid[0.1] -m MeanSquares[{pair.fixed},{pair.moving},1,0,Regular,0.3] "
        f"-c 1x1 -f 3x2 -s 0x0 {f'-x {pair.mask}' if has_mask else ''}"
    )
    on_host = {"ITK_GLOBAL_DEFAULT_NUMBER_OF_THREADS": "3", "ITK_OCL_MIN_PIXELS": str(10**12)}
    stock, ours = (
        [float(value) for value in re.findall(r"DIAGNOSTIC, +1, (\S+),", run.log)]
        for run in (ants.stock(command), ants.with_plugin(command, **on_host))
    )
    assert len(stock) == 2
    assert ours == pytest.approx(stock, rel=1e-9)


def test_threads_compress_the_same_file(ants, pair, tmp_path):
    sitk.WriteImage(sitk.Expand(sitk.ReadImage(pair.fixed), [2, 2, 3]), tmp_path / "grid.mha")
    command = f"antsApplyTransforms -d 3 -i {pair.moving} -r {tmp_path}/grid.mha -o large.nii.gz"
    on_host = {"ITK_GLOBAL_DEFAULT_NUMBER_OF_THREADS": "3", "ITK_OCL_MIN_PIXELS": str(10**12)}
    runs = ants.stock(command), ants.with_plugin(command, **on_host)
    stock, ours = ((run.folder / "large.nii.gz").read_bytes() for run in runs)
    assert ours != stock
    assert gzip.decompress(ours) == gzip.decompress(stock)
    assert len(ours) < 1.02 * len(stock)
    assert [file.name for file in runs[1].folder.iterdir()] == ["large.nii.gz"]


def test_syn_reports_the_similarity_at_full_scale(ants, pair):
    stock, ours = ants.both(
        f"antsRegistration -v 1 -d 3 -p 1 -r [{pair.fixed},{pair.moving},1] -q [{pair.fixed},{pair.fixed},1] "
        f"-t SyN[0.2,3,0] -m MeanSquares[{pair.fixed},{pair.moving}] -c 1 -f 1 -s 0 -o to"
    )
    found, expected = (float(re.findall(r"1DIAGNOSTIC,.*, (\S+)\n", run.log)[0]) for run in (ours, stock))
    assert found == pytest.approx(expected, rel=1e-2)


def test_compression_keeps_to_the_limit_of_file_sizes(ants, pair, tmp_path):
    sitk.WriteImage(sitk.Image([128, 128, 128], sitk.sitkUInt8), tmp_path / "grid.mha")
    run = ants.with_plugin(
        f"ulimit -f 4000; antsApplyTransforms -d 3 -i {tmp_path}/grid.mha -r {tmp_path}/grid.mha -o large.nii.gz",
        ITK_GLOBAL_DEFAULT_NUMBER_OF_THREADS="2",
        ITK_OCL_MIN_PIXELS=str(10**12),
    )
    assert [file.name for file in run.folder.iterdir()] == ["large.nii.gz"]
