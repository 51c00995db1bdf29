# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""The choice of the driver and the device."""

import os
import sys
from pathlib import Path

from . import _core


def offer_cpu_driver() -> None:
    """Shows the driver of the extra `cpu` to the OpenCL loader, on a machine that has no other."""
    driver = Path(sys.prefix, "lib", "libintelocl.so")
    if driver.exists() and not any(Path("/etc/OpenCL/vendors").glob("*.icd")):
        os.environ.setdefault("OCL_ICD_VENDORS", str(driver))


def set_device(selector: int | str) -> None:
    """Chooses the device by its index or by a part of its name, as `ITK_OCL_DEVICE` does.

    The processes that this one starts afterwards inherit the choice.
    """
    _core.select_device(str(selector))
    try:
        _core.device()
    except _core.Error:
        _core.select_device(os.environ.get("ITK_OCL_DEVICE", ""))
        raise
    os.environ["ITK_OCL_DEVICE"] = str(selector)


def set_memory_limit(size: int) -> None:
    """Sets how many bytes of a device's memory may be used. With 0, it is nine tenths of all."""
    if size < 0:
        raise ValueError(f"size is {size}; give a number of bytes, or 0")
    _core.set_memory_limit(size)
    os.environ["ITK_OCL_MEMORY_LIMIT"] = str(size) if size else ""
