# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""Image registration, and the filters around it, on any OpenCL device.

The functions take paths, NumPy and Dask arrays, and the images of itk, SimpleITK, nibabel and ANTsPy, and return the
kind that they were given. Values for each axis start with x, and points are in LPS, as in ITK.
"""

from ._chunked import ChunkedImage
from ._cohort import device_cluster, register_cohort
from ._commands import compose, fuse, info, invert, jacobian, mask, motion, n4, overlap, points, stats, template
from ._core import Device, Error, count_transfers, device, devices
from ._core import version as __version__
from ._elastix import ElastixResult, default_parameters, elastix
from ._filters import (
    binary_threshold,
    clamp,
    connected_components,
    correlate,
    diffuse,
    dilate,
    distance_map,
    erode,
    fill_holes,
    formula,
    gradient_magnitude,
    match_histogram,
    mean,
    median,
    normalize,
    otsu_threshold,
    relabel,
    rescale_intensity,
)
from ._grid import Grid
from ._image import Image
from ._kinds import convert, read, to_device, write
from ._registration import Registration, register
from ._resampling import pyramid, resample, smooth
from ._runtime import offer_cpu_driver as _offer_cpu_driver
from ._runtime import set_device, set_memory_limit
from ._transform import Transform
from ._zarr import read_zarr, write_zarr

__all__ = [
    "ChunkedImage", "Device", "ElastixResult", "Error", "Grid", "Image", "Registration", "Transform", "__version__",
    "binary_threshold", "clamp", "compose", "connected_components", "convert", "correlate", "count_transfers",
    "default_parameters", "device", "device_cluster", "devices", "diffuse", "dilate", "distance_map", "elastix",
    "erode", "fill_holes", "formula", "fuse", "gradient_magnitude", "info", "invert", "jacobian", "mask",
    "match_histogram", "mean", "median", "motion", "n4", "normalize", "otsu_threshold", "overlap", "points", "pyramid",
    "read", "read_zarr", "register", "register_cohort", "relabel", "resample", "rescale_intensity", "set_device",
    "set_memory_limit", "smooth", "stats", "template", "to_device", "write", "write_zarr",
]  # fmt: skip

_offer_cpu_driver()
