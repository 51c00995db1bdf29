# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

import os
import signal
import threading
import time
from pathlib import Path

import dask.array
import distributed
import ngff_zarr
import numpy as np
import oclimaging
import pytest
import SimpleITK as sitk
import zarr
from subjects import bend, deform, dice, draw_subject, oblique_image, pixels_of


@pytest.fixture(scope="module")
def client():
    # The allocator would otherwise keep freed chunks, which hides what a worker needs.
    with (
        oclimaging.device_cluster([oclimaging.device().index] * 2, env={"MALLOC_MMAP_THRESHOLD_": "65536"}) as cluster,
        distributed.Client(cluster) as client,
    ):
        yield client


def in_chunks(image, chunks):
    pixels = dask.array.from_array(pixels_of(image), chunks)
    geometry = image.GetSpacing(), image.GetOrigin(), image.GetDirection()
    return oclimaging.ChunkedImage(pixels, *geometry, is_vector=pixels.ndim > 3)


def assert_equal_to_whole(chunked, whole):
    assert chunked.grid.matches(oclimaging.read(whole).grid)
    np.testing.assert_allclose(chunked.compute(), pixels_of(whole), rtol=0, atol=1e-4 * pixels_of(whole).max())


@pytest.mark.parametrize(
    "operation",
    [
        lambda image, _: [oclimaging.smooth(image, (1, 2, 0.7))],
        lambda image, _: oclimaging.pyramid(image, 3),
        lambda image, _: oclimaging.pyramid(image, 2, kind="generic"),
        lambda image, spline: [oclimaging.resample(image, transform=spline, spacing=1.2)],
        lambda image, spline: [
            oclimaging.resample(oclimaging.smooth(image, 1), transform=spline, interpolator="cubic")
        ],
        lambda image, _: [
            oclimaging.resample(image, transform=sitk.Euler3DTransform((0, 30, 60), 1, 0, 0, (40, 0, 0)))
        ],
    ],
)
def test_chunks_give_the_result_of_the_whole_image(operation, client):
    image = oblique_image(np.random.default_rng(0).random((45, 61, 70), np.float32))
    lazy = operation(in_chunks(image, (20, 33, 25)), bend(image))
    for chunked, whole in zip(lazy, operation(image, bend(image)), strict=True):
        assert chunked.data.npartitions > 1
        assert_equal_to_whole(chunked, whole)


def test_a_dask_array_gives_one_and_nothing_is_computed_early():
    def fail(block):
        raise AssertionError("computed")

    smoothed = oclimaging.smooth(dask.array.zeros((40, 40), chunks=20).map_blocks(fail, meta=np.empty((0, 0))), 1)
    assert isinstance(smoothed, dask.array.Array) and smoothed.shape == (40, 40)


def test_ome_zarr_keeps_channels_levels_and_places(client, tmp_path):
    image = sitk.GetImageFromArray(np.random.default_rng(0).random((20, 24, 28, 2), np.float32), isVector=True)
    image.SetSpacing((1, 2, 3))
    image.SetOrigin((4, 5, 6))
    path = tmp_path / "levels.ome.zarr"
    oclimaging.write_zarr(path, oclimaging.pyramid(in_chunks(image, 16), 2), unit="micrometer")

    stored = ngff_zarr.from_ngff_zarr(path).images
    assert [level.data.shape for level in stored] == [(2, 20, 24, 28), (2, 10, 12, 14)]
    assert (stored[1].scale["z"], stored[1].translation["x"]) == (6, 4.5)
    assert_equal_to_whole(oclimaging.read_zarr(path, -1), oclimaging.pyramid(image, 2)[0])
    assert oclimaging.smooth(stored[0], 1).axes_units["x"] == "micrometer"
    with dask.config.set(scheduler="threads"):  # The arrays of ngff-zarr cannot travel to a worker.
        oclimaging.write(tmp_path / "new" / "copy.zarr", oclimaging.smooth(ngff_zarr.from_ngff_zarr(path), 1))
    assert oclimaging.read_zarr(tmp_path / "new" / "copy.zarr").unit == "micrometer"

    group = zarr.open_group(path)
    metadata = group.attrs["ome"]
    metadata["multiscales"][0]["coordinateTransformations"] = [{"type": "scale", "scale": [1, 10, 10, 100]}]
    group.attrs["ome"] = metadata
    grid = oclimaging.read_zarr(path).grid
    assert (grid.spacing, grid.origin) == ((100, 20, 30), (400, 50, 60))
    with pytest.raises(FileExistsError):
        oclimaging.write(path, oclimaging.smooth(path, 1))


def test_a_volume_is_registered_at_a_coarse_level_and_warped_at_full_size(client, tmp_path):
    fixed = sitk.GetImageFromArray(draw_subject((65, 73, 81)))
    moving = deform(fixed, sitk.sitkLinear)
    oclimaging.write(tmp_path / "moving.zarr", moving)
    coarse = [oclimaging.pyramid(image, 2)[0] for image in (in_chunks(fixed, 40), tmp_path / "moving.zarr")]
    result = oclimaging.register(*coarse)
    warped = result.apply(oclimaging.read_zarr(tmp_path / "moving.zarr"), reference=fixed)
    oclimaging.write(tmp_path / "warped.zarr", warped)

    stored = oclimaging.read_zarr(tmp_path / "warped.zarr")
    assert_equal_to_whole(stored, result.apply(moving, reference=fixed))
    assert dice(stored.compute()[...] > 90, pixels_of(fixed) > 90, True) > 0.95
    # The coarse grid ends before the last voxel, which must move as its neighbour does.
    ramp = np.broadcast_to(np.arange(200.0), (200, 200, 200))
    places = np.asarray(result.apply(oclimaging.Image(ramp, origin=-50), reference=fixed))
    np.testing.assert_allclose(np.diff(places[..., -3:]), 1, atol=0.4)


def test_a_workers_memory_does_not_grow_with_the_volume(client):
    def restart_peak():
        Path("/proc/self/clear_refs").write_text("5")

    def read_peak():
        return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) << 10

    def measure_peak(slices):
        data = dask.array.random.default_rng(0).random((slices, 128, 128), np.float32, chunks=(64, 128, 64))
        shift = sitk.TranslationTransform(3, (1.5, 2.5, 3.5))
        client.run(restart_peak)
        assert 0.4 < oclimaging.resample(oclimaging.smooth(data, 1), transform=shift).mean().compute() < 0.5
        return max(client.run(read_peak).values())

    measure_peak(192)  # Compiles the kernels.
    small, large = measure_peak(1536), measure_peak(15360)
    print(f"Peak of a worker: {small >> 20} MiB for 96 MiB of pixels, and {large >> 20} MiB for 960 MiB")
    assert large - small < 0.1 * (960 - 96) * 2**20


@pytest.fixture
def cohort(tmp_path):
    fixed = sitk.GetImageFromArray(draw_subject((96, 112)))
    sitk.WriteImage(fixed, tmp_path / "atlas.mha")
    subjects = [tmp_path / f"subject{number}" / "t1.nii.gz" for number in range(6)]
    for number, path in enumerate(subjects):
        path.parent.mkdir()
        sitk.WriteImage(deform(fixed, sitk.sitkLinear, number), path)
    return tmp_path / "atlas.mha", subjects, tmp_path / "results"


def test_a_cohort_goes_on_after_a_failure_and_resumes(client, cohort):
    atlas, subjects, folder = cohort
    contents = subjects[1].read_bytes()
    subjects[1].write_bytes(contents[:100])
    rows = oclimaging.register_cohort(atlas, subjects[:3], folder, client=client)
    assert [(row["name"], row["status"]) for row in rows] == [
        ("subject0_t1", "done"),
        ("subject1_t1", "failed"),
        ("subject2_t1", "done"),
    ]
    assert "t1.nii.gz" in rows[1]["message"]
    assert rows[0]["similarity_after"] > rows[0]["similarity_before"]

    subjects[1].write_bytes(contents)
    (folder / "subject2_t1" / "forward.nii.gz").unlink()
    rows = oclimaging.register_cohort(atlas, subjects[:3], folder, client=client)
    assert [row["status"] for row in rows] == ["kept", "done", "done"]
    rows = oclimaging.register_cohort(atlas, {"subject0_t1": subjects[0]}, folder, model="affine")
    assert rows[0]["status"] == "done"


def test_a_cohort_takes_numbers_as_names_and_refuses_an_unknown_option(client, cohort):
    atlas, subjects, folder = cohort
    assert oclimaging.register_cohort(atlas, {7: subjects[0]}, folder, client=client, model="rigid")[0]["name"] == "7"
    with pytest.raises(TypeError, match="modle"):
        oclimaging.register_cohort(atlas, subjects, folder, client=client, modle="rigid")


def test_a_chunked_image_converts_to_an_array():
    pixels = np.arange(12.0).reshape(3, 4)
    np.testing.assert_array_equal(np.asarray(oclimaging.ChunkedImage(pixels)), pixels)


def test_a_cohort_notices_a_changed_data_file_or_transform(client, cohort, monkeypatch):
    atlas, subjects, folder = cohort
    monkeypatch.chdir(atlas.parent)
    Path("rigid").mkdir()  # An option is no path.
    oclimaging.write("moving.mhd", subjects[0])
    sitk.TranslationTransform(2).WriteTransform("start.tfm")
    options = {"client": client, "model": "rigid", "initial": oclimaging.Transform("start.tfm")}
    for changed, status in ((None, "done"), (None, "kept"), ("moving.raw", "done"), ("start.tfm", "done")):
        if changed:
            Path(changed).touch()
        assert oclimaging.register_cohort(atlas, Path().glob("*.mhd"), folder, **options)[0]["status"] == status


def test_a_cohort_survives_a_killed_worker(client, cohort):
    killed = []

    def kill_a_busy_worker():
        while not any((busy := client.processing()).values()):
            time.sleep(0.01)
        address = max(busy, key=lambda address: len(busy[address]))
        killed.append(client.run(os.getpid, workers=[address])[address])
        os.kill(killed[0], signal.SIGKILL)

    killer = threading.Thread(target=kill_a_busy_worker, daemon=True)
    killer.start()
    rows = oclimaging.register_cohort(*cohort, client=client)
    assert killed and [row["status"] for row in rows] == ["done"] * 6
    client.wait_for_workers(2)
    assert set(client.run(os.getenv, "ITK_OCL_DEVICE").values()) == {str(oclimaging.device().index)}
