# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""Images that stay on the device."""

import copy
import gc
import pickle

import itk
import numpy as np
import pytest
from support import INTERPOLATION, SMOOTHING, assert_same_image, each_wrapped, make_affine, make_image

pytestmark = pytest.mark.usefixtures("separate_memory")


def transfers():
    statistics = itk.OclRuntime.GetStatistics()
    return statistics.Uploads, statistics.Downloads


@pytest.fixture
def image():
    return make_image()


@pytest.fixture
def resident(image):
    result = itk.ocl_cast_image_filter(image, resident_output=True)
    assert result.IsOnDevice()
    return result


@each_wrapped(itk.OclImage)
def test_image_goes_to_the_device_and_back(arguments):
    plain = make_image(itk.Image[arguments])
    image = itk.OclImage[arguments].New()
    image.Graft(plain)
    image.MoveToDevice()
    assert image.IsOnDevice()
    assert (image.shape, image.ndim, image.dtype) == (plain.shape, plain.ndim, plain.dtype)
    assert transfers() == (1, 0)
    np.testing.assert_array_equal(np.asarray(image), np.asarray(plain), strict=True)
    assert transfers() == (1, 1)


def test_chain_of_functions_moves_the_pixels_once():
    scan = make_image(itk.Image[itk.SS, 3])
    to_float = {"ttype": (type(scan), itk.Image[itk.F, 3])}
    turn = {"transform": make_affine(3), "reference_image": scan, "use_reference_image": True}

    ours = itk.ocl_cast_image_filter(scan, resident_output=True, **to_float)
    ours = itk.ocl_smoothing_recursive_gaussian_image_filter(ours, sigma=2, resident_output=True)
    ours = itk.ocl_resample_image_filter(ours, resident_output=True, **turn)
    assert isinstance(ours, itk.OclImage)
    assert transfers() == (1, 0)
    ours = itk.ocl_shrink_image_filter(ours, shrink_factors=2)
    assert transfers() == (1, 1)

    stock = itk.smoothing_recursive_gaussian_image_filter(itk.cast_image_filter(scan, **to_float), sigma=2)
    stock = itk.shrink_image_filter(itk.resample_image_filter(stock, **turn), shrink_factors=2)
    assert_same_image(ours, stock, INTERPOLATION)


def test_pipeline_moves_the_pixels_once_for_each_update(image):
    smooth = itk.OclSmoothingRecursiveGaussianImageFilter.New(image, resident_output=True)
    shrink = itk.OclShrinkImageFilter.New(smooth, shrink_factors=2)
    for updates, sigma in enumerate([1, 3], 1):
        smooth.SetSigma(sigma)
        shrink.Update()
        assert transfers() == (updates, updates)
        stock = itk.smoothing_recursive_gaussian_image_filter(image, sigma=sigma)
        assert_same_image(shrink.GetOutput(), itk.shrink_image_filter(stock, shrink_factors=2), SMOOTHING)

    assert smooth.GetOutput().IsOnDevice()
    assert shrink.GetInput().GetPixel([9, 8, 7]) == pytest.approx(stock.GetPixel([9, 8, 7]), abs=SMOOTHING * 200)


def test_every_level_of_a_pyramid_stays(image):
    # The levels are added after the setting.
    pyramid = itk.OclMultiResolutionPyramidImageFilter.New(image, resident_output=True, number_of_levels=3)
    pyramid.GetOutput().UpdateOnDevice()
    levels = [pyramid.GetOutput(level) for level in range(3)]
    assert all(level.IsOnDevice() for level in levels)
    assert transfers() == (1, 0)
    for level, stock in zip(levels, itk.multi_resolution_pyramid_image_filter(image, number_of_levels=3), strict=True):
        np.testing.assert_allclose(level, stock, rtol=0, atol=SMOOTHING * 200)


@pytest.mark.parametrize(
    "read",
    [
        np.asarray,
        np.array,
        lambda image: image[...],
        lambda image: np.asarray(image, dtype=np.float64),
        lambda image: image.astype(np.float64),
        lambda image: pickle.loads(pickle.dumps(image)),
        lambda image: itk.dict_from_image(image)["data"],
        lambda image: itk.shift_scale_image_filter(image),
        copy.deepcopy,
        itk.array_from_image,
        itk.array_view_from_image,
        itk.image_duplicator,
    ],
)
def test_other_code_sees_the_pixels(image, resident, read):
    np.testing.assert_array_equal(read(resident), image)


def test_is_written_to_a_file(image, resident, tmp_path):
    itk.imwrite(resident, tmp_path / "image.mha")
    np.testing.assert_array_equal(itk.imread(tmp_path / "image.mha"), image)


def test_accessors_download(image, resident):
    assert resident.GetPixel([5, 4, 3]) == image.GetPixel([5, 4, 3])
    resident.MoveToDevice()
    resident.SetPixel([5, 4, 3], -1)
    image.SetPixel([5, 4, 3], -1)
    np.testing.assert_array_equal(resident, image)


def test_write_through_an_array_reaches_the_next_filter(image, resident):
    np.asarray(resident)[2] = np.asarray(image)[2] = 5
    assert_same_image(itk.ocl_cast_image_filter(resident), image)


def test_array_outlives_the_image_and_its_return_to_the_device(image):
    resident = itk.ocl_cast_image_filter(image, resident_output=True)
    array = np.asarray(resident)
    resident.MoveToDevice()
    resident.FillBuffer(0)
    del resident
    gc.collect()
    np.testing.assert_array_equal(array, image)


def test_device_memory_is_freed_with_the_image(image):
    gc.collect()
    before = itk.OclRuntime.GetStatistics().LiveBytes
    resident = itk.ocl_cast_image_filter(image, resident_output=True)
    assert itk.OclRuntime.GetStatistics().LiveBytes >= before + np.asarray(image).nbytes
    del resident
    assert itk.OclRuntime.GetStatistics().LiveBytes == before


def test_chain_also_works_in_the_memory_that_the_device_chooses(image):
    itk.OclRuntime.SetForceSeparateMemory(False)
    assert_same_image(itk.ocl_cast_image_filter(itk.ocl_cast_image_filter(image, resident_output=True)), image)


def test_vector_image_cannot_stay():
    with pytest.raises(RuntimeError, match="Use an Image as the output"):
        itk.ocl_resample_image_filter(make_image(itk.VectorImage[itk.F, 2]), resident_output=True)


def test_slice_outlives_the_return_to_the_device(separate_memory):
    # Large enough that freeing the buffer unmaps it.
    image = itk.ocl_cast_image_filter(itk.image_from_array(np.ones((220,) * 3, np.float32)), resident_output=True)
    assert (image.size, tuple(image["spacing"])) == (220**3, (1, 1, 1))
    assert itk.OclRuntime.GetStatistics().Downloads == 0
    plane = image[100]
    image.MoveToDevice()
    assert plane.sum() == 220**2
