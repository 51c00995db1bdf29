# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

import os
import pathlib

import itk
import pytest

# In the environment, so that it also holds in the processes that tests start.
os.environ["ITK_OCL_FALLBACK"] = "forbid"
pytest.register_assert_rewrite("support")


@pytest.fixture(autouse=True)
def restore_settings():
    names = ["CacheDirectory", "DeviceSelector", "Fallback", "ForceSeparateMemory", "Logging", "MemoryLimit"]
    before = {name: getattr(itk.OclRuntime, f"Get{name}")() for name in names}
    yield
    for name, value in before.items():
        getattr(itk.OclRuntime, f"Set{name}")(value)


@pytest.fixture
def separate_memory():
    """PoCL shares the host's memory, and would keep nothing on the device."""
    itk.OclRuntime.SetForceSeparateMemory(True)
    itk.OclRuntime.ResetStatistics()


@pytest.fixture
def data():
    if not os.environ.get("ITK_OCL_TEST_DATA"):
        pytest.skip("ITK_OCL_TEST_DATA is not set")
    return pathlib.Path(os.environ["ITK_OCL_TEST_DATA"])
