# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""Smoothing, pyramids and resampling, of whole images or chunk by chunk."""

import math
import warnings
from collections.abc import Callable
from functools import partial
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from . import _core
from ._chunked import ChunkedImage, map_chunks
from ._grid import Grid, per_axis
from ._image import Image, pixel_type_of
from ._itkocl import itkocl, read_like
from ._kinds import ImageLike, grid_of, open_image, restore_kind, stays_on_device
from ._progress import show_progress
from ._transform import Transform, TransformLike

# The grid, pixel type and channels of an input.
_Header = tuple[Grid, str, int]
# The interpolator, the value outside the input, and the pixel type of the result.
_Sampling = tuple[str, list[float], str]


def _header_of(image: Image | ChunkedImage) -> _Header:
    return image.grid, image.dtype.name, image.channels


def _name_type(pixel_type: DTypeLike | None, image: Image | ChunkedImage) -> str:
    return (image.dtype if pixel_type is None else pixel_type_of(pixel_type)).name


def _make_smoothing(header: _Header, sigmas: tuple[float, ...], pixel_type: str) -> _core.Operation:
    return _core.Operation.smoothing((header[0]._axes, *header[1:]), sigmas, pixel_type)


def _make_level(header: _Header, factor: int, is_generic: bool, pixel_type: str) -> _core.Operation:
    return _core.Operation.pyramid_level((header[0]._axes, *header[1:]), factor, is_generic, pixel_type)


def _make_resampling(header: _Header, grid: Grid, transform: Transform, sampling: _Sampling) -> _core.Operation:
    built = transform._build(grid, header[0])
    return _core.Operation.resampling((header[0]._axes, *header[1:]), grid._axes, built, sampling)


def _run(
    title: str, make: Callable[[], _core.Operation], image: Image | ChunkedImage, progress: bool | None
) -> Image | ChunkedImage:
    if isinstance(image, ChunkedImage):
        return map_chunks(title, make, image)
    with show_progress(title, progress) as report:
        return Image._of(make().run(image._native, image.is_on_device, report))


def smooth(
    image: ImageLike, sigma: ArrayLike, *, pixel_type: DTypeLike | None = None, progress: bool | None = None
) -> ImageLike:
    """Smooths an image with a recursive Gaussian.

    `sigma` is in physical units: one value, or one for each axis from x on. 0 skips an axis. The frames of a 4D
    series are smoothed each alone, unless it has a fourth value.
    """
    opened = open_image(image)
    if opened.grid.dimension == 4 and np.size(sigma) in (1, 3):
        sigmas = (*per_axis("sigma", sigma, 3), 0.0)
    else:
        sigmas = per_axis("sigma", sigma, opened.grid.dimension)
    if min(sigmas) < 0:
        raise ValueError(f"sigma is {sigma!r}; give numbers of at least 0")
    make = partial(_make_smoothing, _header_of(opened), sigmas, _name_type(pixel_type, opened))
    return restore_kind(_run("smooth", make, opened, progress), image)


def pyramid(
    image: ImageLike,
    levels: int,
    *,
    kind: Literal["standard", "recursive", "generic"] = "standard",
    keep_time: bool = False,
    pixel_type: DTypeLike = "float32",
    progress: bool | None = None,
) -> list[ImageLike]:
    """Makes the levels of a pyramid, from the coarsest on. Each has twice the resolution of the one before.

    With `keep_time`, each frame of a series gets its own pyramid.
    """
    if not 1 <= levels <= 16:
        raise ValueError(f"levels is {levels}; give from 1 to 16")
    if kind not in ("standard", "recursive", "generic"):
        raise ValueError(f'kind is "{kind}"; use standard, recursive or generic')
    if kind == "recursive" or keep_time:
        with itkocl("pyramid") as command:
            command.add(levels=levels, kind=kind, keep_time=keep_time, pixel_type=pixel_type_of(pixel_type).name)
            command.run(command.image_file("image", image), command.folder)
            return [read_like(command.folder / f"level{number}.mha", image) for number in range(levels)]
    opened = open_image(image)
    if math.prod(opened.grid.size[3:]) > 1:
        warnings.warn("the fourth axis is smoothed and reduced too; if it is time, give keep_time=True", stacklevel=2)
    made = []
    for level in reversed(range(levels)):
        make = partial(_make_level, _header_of(opened), 2**level, kind == "generic", _name_type(pixel_type, opened))
        made.append(restore_kind(_run("pyramid", make, opened, progress), image))
    return made


def resample(
    image: ImageLike,
    *,
    reference: Grid | ImageLike | None = None,
    transform: TransformLike | None = None,
    convention: str | None = None,
    labels: bool = False,
    interpolator: str | None = None,
    spacing: ArrayLike | None = None,
    size: ArrayLike | None = None,
    default_value: ArrayLike = 0,
    pixel_type: DTypeLike | None = None,
    progress: bool | None = None,
) -> ImageLike:
    """Resamples a 2D or 3D image, or a series of volumes, through any transforms.

    The result lies on the grid of `reference`, or else on that of an elastix file, or else on the image's own;
    `spacing` and `size` change that grid. `interpolator` takes the names of `itkocl resample`. It is "linear" by
    default, or "nearest" with `labels`. `default_value` is for points outside the image.
    """
    interpolator = interpolator or ("nearest" if labels else "linear")
    if labels and interpolator not in ("nearest", "bspline0", "label"):
        raise ValueError(f'the interpolator "{interpolator}" would make up labels; use "nearest" or "label"')
    opened = open_image(image)
    if opened.grid.dimension == 4:
        with itkocl("resample") as command:
            if transform is not None:
                command.add_transform(transform, convention)
            command.add_images(reference=reference)
            command.add(interpolator=interpolator, labels=labels)
            command.add(spacing=spacing, size=size, default_value=default_value)
            command.add(pixel_type=_name_type(pixel_type, opened))
            command.run(command.image_file("image", image), command.folder / "result.mha")
            return read_like(command.folder / "result.mha", image)
    identity = np.eye(np.clip(opened.grid.dimension, 2, 3) + 1)
    chain = Transform.from_matrix(identity) if transform is None else Transform(transform, convention)
    grid = grid_of(reference) if reference is not None else chain._find_stored_grid() or opened.grid
    grid = grid.respaced(spacing, size)
    outside = np.ravel(np.asarray(default_value, float)).tolist()
    if len(outside) not in (1, opened.channels):
        raise ValueError(f"default_value is {default_value!r}; give one number, or one for each channel")
    sampling = interpolator, outside, _name_type(pixel_type, opened)

    if isinstance(opened, Image) and chain.field is not None and chain.field.grid == grid:
        # This leaves a field on the device where it is.
        with show_progress("resample", progress) as report:
            warped = _core.warp(opened._native, chain.field._native, sampling, stays_on_device(image), report)
        return restore_kind(Image._of(warped), image)
    make = partial(_make_resampling, _header_of(opened), grid, chain, sampling)
    return restore_kind(_run("resample", make, opened, progress), image)
