# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

import gc
import pickle

import ants
import itk
import nibabel
import numpy as np
import oclimaging
import pytest
import SimpleITK as sitk
from subjects import assert_same, oblique_image, pixels_of

# Each library reads and writes the file itself, so the file says what its geometry means.
LIBRARIES = {
    "ants": (ants.image_read, ants.image_write),
    "itk": (itk.imread, itk.imwrite),
    "nibabel": (nibabel.load, nibabel.save),
    "SimpleITK": (sitk.ReadImage, sitk.WriteImage),
    "oclimaging": (oclimaging.read, lambda image, path: oclimaging.write(path, image)),
}


@pytest.mark.parametrize("library", LIBRARIES)
@pytest.mark.parametrize("channels", [1, 3])
def test_an_oblique_image_keeps_its_kind_and_its_place(library, channels, volume, tmp_path):
    read, write = LIBRARIES[library]
    source = volume if channels == 1 else sitk.Compose(volume, volume * 2, 100 - volume)
    sitk.WriteImage(source, tmp_path / "in.nii.gz")
    given = read(str(tmp_path / "in.nii.gz"))
    turn = sitk.Euler3DTransform((-5, 15, 40), 0.1, 0, 0.2, (1, -2, 0.5))

    moved = oclimaging.resample(oclimaging.smooth(given, sigma=(1, 2, 3)), transform=turn)

    assert isinstance(moved, type(given)) or (library, channels) == ("itk", 3)
    write(moved, str(tmp_path / "out.nii.gz"))
    expected = sitk.Resample(sitk.SmoothingRecursiveGaussian(source, (1, 2, 3)), turn)
    assert_same(sitk.ReadImage(tmp_path / "out.nii.gz"), expected)


def test_an_image_passes_through_all_libraries(volume):
    image = volume
    for library in ("nibabel", "ants", "itk", "SimpleITK"):
        image = oclimaging.convert(image, library)
    assert_same(image, volume, 0)


@pytest.mark.parametrize("shape", [(6, 7), (4, 5, 6, 7)])
def test_nibabel_has_other_dimensions_and_units(shape, tmp_path):
    image = nibabel.Nifti1Image(np.random.default_rng(0).random(shape, np.float32), np.diag([-200, 300, 400, 1.0]))
    image.header.set_xyzt_units("micron", "msec")
    image.header["pixdim"][4] = 500
    nibabel.save(image, tmp_path / "in.nii")
    nibabel.save(oclimaging.smooth(image, sigma=0), tmp_path / "out.nii")
    expected = sitk.ReadImage(tmp_path / "in.nii")
    assert_same(oclimaging.convert(image, "SimpleITK"), expected, 0)
    assert_same(sitk.ReadImage(tmp_path / "out.nii"), expected, 0)


@pytest.mark.parametrize(
    "store",
    [
        np.asfortranarray,
        lambda pixels: pixels.astype(">f4"),
        lambda pixels: np.repeat(pixels, 2, axis=2)[..., ::2],
        lambda pixels: pixels[::-1].copy()[::-1],
        lambda pixels: np.frombuffer(b" " + pixels.tobytes(), np.float32, offset=1).reshape(pixels.shape),
    ],
)
def test_an_array_may_be_stored_in_any_way(store, volume):
    pixels = pixels_of(volume)
    smoothed = oclimaging.smooth(store(pixels), sigma=2)
    assert type(smoothed) is np.ndarray and smoothed.flags.writeable
    np.testing.assert_array_equal(smoothed, oclimaging.smooth(pixels, sigma=2))


def test_an_array_takes_a_geometry(volume):
    image = oclimaging.Image(pixels_of(volume), volume.GetSpacing(), volume.GetOrigin(), volume.GetDirection())
    assert_same(oclimaging.convert(image, "SimpleITK"), volume, 0)
    assert pickle.loads(pickle.dumps(image)).grid == image.grid


def test_an_image_stays_on_the_device(volume):
    uploads, downloads = oclimaging.count_transfers()
    result = oclimaging.median(oclimaging.resample(oclimaging.smooth(oclimaging.to_device(volume), 2), spacing=2))
    assert result.is_on_device and oclimaging.count_transfers() == (uploads + 1, downloads)
    pixels = np.asarray(result)
    np.asarray(result)
    assert oclimaging.count_transfers() == (uploads + 1, downloads + 1)
    assert not pixels.flags.writeable

    del result
    gc.collect()
    expected = oclimaging.median(oclimaging.resample(oclimaging.smooth(volume, 2), spacing=2))
    np.testing.assert_array_equal(pixels, pixels_of(expected))


def test_stock_objects_read_an_image_on_the_device_or_refuse_it(volume):
    image = oclimaging.to_device(volume)
    np.testing.assert_array_equal(pixels_of(sitk.GetImageFromArray(image)), pixels_of(volume))
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(image)), pixels_of(volume))
    with pytest.raises(TypeError):
        sitk.Mean(image)


def test_napari_shows_an_image_on_the_device(volume):
    from napari.components import ViewerModel

    image = oclimaging.smooth(oclimaging.to_device(volume), sigma=1)
    viewer = ViewerModel()
    layer = viewer.add_image(image, scale=image.grid.spacing[::-1])
    viewer.dims.set_current_step(0, 4)
    assert layer.get_value(layer.data_to_world((4, 5, 6)), world=True) == np.asarray(image)[4, 5, 6]
    assert layer.thumbnail[..., :3].any()


@pytest.mark.parametrize(
    ("call", "error", "text"),
    [
        (lambda: oclimaging.smooth([1, 2], 1), TypeError, "a list is not an image"),
        (lambda: oclimaging.smooth(np.ones((5, 5), complex), 1), TypeError, "not a pixel type"),
        (lambda: oclimaging.smooth(np.ones((0, 5)), 1), ValueError, "size"),
        (lambda: oclimaging.smooth(np.ones((5,) * 5), 1), ValueError, "from 1 to 4 axes"),
        (lambda: oclimaging.smooth(np.ones((5, 5)), (1, 2, 3)), ValueError, "each of the 2 axes"),
        (lambda: oclimaging.smooth(np.ones((5, 3)), 1), ValueError, "needs 4 pixels"),
        (lambda: oclimaging.smooth("absent.mha", 1), oclimaging.Error, "absent.mha"),
        (lambda: oclimaging.Image(np.ones((5, 5)), spacing=0), ValueError, "above 0"),
        (lambda: oclimaging.Image(np.ones((5, 5)), direction=np.ones((2, 2))), ValueError, "inverse"),
        (lambda: oclimaging.resample(np.ones((5, 5)), interpolator="best"), ValueError, "no interpolator"),
        (lambda: oclimaging.resample(np.ones((5, 5)), transform=np.eye(3)), TypeError, "from_matrix"),
        (lambda: oclimaging.resample(np.ones((5, 5)), reference=np.ones((5, 5, 5))), ValueError, "all must be 2D"),
        (lambda: oclimaging.mean(oblique_image(np.ones((5, 5, 5, 2)), True)), ValueError, "one channel"),
        (lambda: oclimaging.formula("a + b", np.ones((5, 5)), np.ones((5, 6))), ValueError, "resample one"),
        (lambda: oclimaging.formula("a + x", np.ones((5, 5))), oclimaging.Error, "'x'"),
        (lambda: oclimaging.register(np.ones((5, 5)), np.ones((5, 5)), metric="best"), ValueError, "use one of"),
        (lambda: oclimaging.register(np.eye(9), np.ones((9, 9, 9))), oclimaging.Error, "2D"),
        (lambda: oclimaging.clamp(np.eye(5, dtype="u1"), 300, 400), ValueError, "uint8 has no value"),
        (lambda: oclimaging.fill_holes(np.eye(5, dtype="u1"), foreground=-1), ValueError, "uint8 holds"),
        (lambda: oclimaging.normalize(np.full((5, 5), np.nan)), ValueError, "NaN"),
        (lambda: oclimaging.elastix(*[oblique_image(np.ones((5, 5, 5, 2)), True)] * 2, {}), ValueError, "one channel"),
        (lambda: oclimaging.n4(np.ones((9, 9)), shrunk=2), oclimaging.Error, "--shrunk"),
    ],
)
def test_bad_input_is_explained(call, error, text):
    with pytest.raises(error, match=text):
        call()


def test_an_image_of_itk_may_go_while_its_pixels_are_in_use():
    image = oclimaging.read(itk.image_from_array(np.ones((3000, 3000), np.float32)))
    gc.collect()
    assert (np.asarray(image) == 1).all()


def test_a_slice_of_nibabel_keeps_its_place_in_space():
    affine = np.array([[1, 0, 0, 5], [0, 0.8, -0.6, 6], [0, 0.6, 0.8, 7], [0, 0, 0, 1]])
    image = nibabel.Nifti1Image(np.ones((6, 7), np.float32), affine)
    assert oclimaging.read(image).grid.spacing == pytest.approx((1, 1))
    np.testing.assert_allclose(oclimaging.smooth(image, 1).affine, affine)
    assert oclimaging.read(nibabel.Nifti1Image(np.ones((6, 7, 8, 1)), affine)).shape == (8, 7, 6)


def test_a_field_in_ras_means_the_same_however_it_is_given(tmp_path):
    field = nibabel.Nifti1Image(np.ones((5, 5, 5, 1, 3), np.float32), np.eye(4))
    field.header.set_intent("displacement vector")
    nibabel.save(field, path := tmp_path / "field.nii")
    for transform in (path, oclimaging.Transform.from_field(path), oclimaging.Transform.from_field(field)):
        assert oclimaging.points([-2, -2, 2], transform).tolist() == [-3, -3, 3]


def test_a_wrong_device_leaves_the_choice_as_it_was():
    before = oclimaging.device().index
    with pytest.raises(oclimaging.Error, match="nonesuch"):
        oclimaging.set_device("nonesuch")
    assert oclimaging.device().index == before
