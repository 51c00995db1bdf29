"""Unmodified ANTs must use the device through the plug-in, and get its own results."""

import pytest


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
