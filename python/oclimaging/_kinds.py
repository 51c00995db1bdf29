# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""Any kind of image as one of ours, and a result as the kind that it came from."""

import os
import warnings
from pathlib import Path
from typing import Any, Literal, TypeAlias

import numpy as np

from . import _core
from ._chunked import ChunkedImage
from ._grid import Grid
from ._image import Image
from ._libraries import LIBRARIES, library_of, packages_of
from ._zarr import from_ngff, is_zarr, read_zarr, to_ngff, write_zarr

PathLike: TypeAlias = str | os.PathLike[str]
ImageLike: TypeAlias = Any
"""A path, a NumPy or Dask array, or an image of this package, itk, SimpleITK, nibabel, ANTsPy or ngff-zarr."""


def is_path(value: object) -> bool:
    return isinstance(value, str | os.PathLike)


def as_list(given: Any) -> list[Any]:
    """For arguments that take none, one or several."""
    return [] if given is None else list(given) if isinstance(given, list | tuple) else [given]


def open_image(given: ImageLike) -> Image | ChunkedImage:
    """Leaves chunks as they are."""
    if isinstance(given, Image | ChunkedImage):
        return given
    if is_path(given):
        return read_zarr(given) if is_zarr(given) else Image._of(_core.read_image(Path(given)))
    if "dask" in packages_of(given):
        return ChunkedImage(given)
    if "ngff_zarr" in packages_of(given):
        return from_ngff(given)
    if library := library_of(given):
        return library.to_image(given)
    raise TypeError(
        f"a {type(given).__name__} is not an image; give a path, a NumPy or Dask array, "
        "or an image of oclimaging, itk, SimpleITK, nibabel or ANTsPy"
    )


def read(image: ImageLike) -> Image:
    """Reads a file or a DICOM folder whole, or takes any other kind of image."""
    opened = open_image(image)
    return opened.compute() if isinstance(opened, ChunkedImage) else opened


def grid_of(given: Grid | ImageLike) -> Grid:
    return given if isinstance(given, Grid) else open_image(given).grid


def warn_if_geometry_is_lost(name: str, given: ImageLike, grid: Grid) -> None:
    """An array with the shape of an image is nearly always meant to lie on that image's grid."""
    is_array = isinstance(given, np.ndarray) or "dask" in packages_of(given)
    if is_array and given.shape[: grid.dimension] in (grid.shape, grid.size) and not grid.matches(Grid(grid.size)):
        warnings.warn(
            f"{name} is an array, so it has the spacing 1 and the origin 0, and does not lie on the image of that "
            "shape; give it as the same kind of image, or as an Image with that spacing, origin and direction",
            stacklevel=3,
        )


def stays_on_device(given: ImageLike) -> bool:
    return isinstance(given, Image) and given.is_on_device


def restore_kind(result: Image | ChunkedImage, original: ImageLike) -> ImageLike:
    if "dask" in packages_of(original) or "ngff_zarr" in packages_of(original):
        chunked = result if isinstance(result, ChunkedImage) else ChunkedImage._on(result.grid, np.asarray(result))
        return chunked.data if "dask" in packages_of(original) else to_ngff(chunked, from_ngff(original).unit)
    library = library_of(original)
    return library.from_image(read(result), original) if library else result


def convert(image: ImageLike, to: Literal["ants", "itk", "nibabel", "numpy", "SimpleITK"]) -> ImageLike:
    """Gives the same pixels at the same physical points as an image of another library."""
    if to not in LIBRARIES:
        raise ValueError(f'there is no kind of image "{to}"; use one of {", ".join(LIBRARIES)}')
    return LIBRARIES[to].from_image(read(image), None)


def to_device(image: ImageLike) -> Image:
    """Copies an image to the device, where it and the results that are made from it stay."""
    return Image._of(read(image)._native.to_device())


def write(path: PathLike, image: ImageLike) -> None:
    """Writes an image in the format that the extension names. After an error, an earlier file is as it was."""
    opened = open_image(image)
    if is_zarr(path):
        write_zarr(path, opened if isinstance(opened, ChunkedImage) else ChunkedImage._on(opened.grid, opened[...]))
    else:
        if isinstance(opened, ChunkedImage) and opened.unit not in (None, "millimeter"):
            warnings.warn(f"{path} gets lengths in the unit {opened.unit}, which readers take for mm", stacklevel=2)
        _core.write_folder(Path(path).absolute().parent, {Path(path).name: read(opened)._native}, {}, {})
