# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""The Dask example, on two PoCL devices."""

import pathlib
import re

import itk
import numpy as np
import pytest
from support import make_pair, run_python, shift_of

distributed = pytest.importorskip("distributed")

SCRIPT = pathlib.Path(__file__).parents[2] / "examples/register_cohort.py"
TWO_DEVICES = {"POCL_DEVICES": "pthread pthread"}
SHIFTS = [[3, -2], [-1, 2.5], [0.5, 1], [-2, -2]]


@pytest.fixture
def arguments(tmp_path):
    devices = itk.OclRuntime.GetDevices()
    if any(device.Platform != "Portable Computing Language" for device in devices):
        pytest.skip("needs PoCL as the only platform")
    files = [tmp_path / f"subject{number}/scan.mha" for number in range(len(SHIFTS))]
    for file, shift in zip(files, SHIFTS, strict=True):
        file.parent.mkdir()
        fixed, moving = make_pair(shift)
        itk.imwrite(moving, file)
    itk.imwrite(fixed, tmp_path / "atlas.mha")
    itk.OclDefaultParameterMap("translation", 2).Write(tmp_path / "stage.txt")
    return ["-p", tmp_path / "stage.txt", "--out", tmp_path / "out", tmp_path / "atlas.mha", *files]


def assert_registered(folder):
    atlas = np.asarray(itk.imread(folder / "atlas.mha"))
    for number, shift in enumerate(SHIFTS):
        out = folder / f"out/subject{number}/scan.mha"
        chain = itk.OclTransformChain(out / "TransformParameters.0.txt")
        np.testing.assert_allclose(shift_of(chain.GetTransform()), shift, atol=0.1)
        np.testing.assert_allclose(itk.imread(out / "result.mha"), atlas, atol=0.02 * atlas.max())


def test_local_cluster_has_a_worker_for_each_device(arguments, tmp_path):
    result = run_python(SCRIPT, *arguments, **TWO_DEVICES)
    assert result.returncode == 0, result.stderr
    assert set(re.findall(r"on device (\d+)", result.stdout)) == {"0", "1"}
    assert_registered(tmp_path)


def test_given_scheduler_goes_on_after_a_bad_subject(arguments, tmp_path):
    worker = {"env": {**TWO_DEVICES, "ITK_OCL_DEVICE": "1"}, "threads_per_worker": 1, "memory_limit": 0}
    with distributed.LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address="127.0.0.1:0", **worker) as cluster:
        result = run_python(SCRIPT, "--scheduler", cluster.scheduler_address, *arguments, tmp_path / "absent.mha")
    assert result.returncode == 1
    assert re.search(r"absent.mha: failed: .*absent.mha", result.stderr, re.DOTALL)
    assert re.findall(r"on device (\d+)", result.stdout) == ["1"] * len(SHIFTS)
    assert_registered(tmp_path)
