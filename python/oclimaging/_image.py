# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""The package's own image."""

import math
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _core
from ._grid import Grid


def pixel_type_of(dtype: DTypeLike) -> np.dtype[Any]:
    """The type in which a device holds such pixels."""
    given = np.dtype(dtype)
    if given.kind not in "biuf" or given.itemsize > 8:
        raise TypeError(f"{given} is not a pixel type; convert the pixels to integers, float32 or float64")
    return np.dtype({"bool": "uint8", "float16": "float32"}.get(given.name, given.name))


class Image:
    """Pixels on a grid, on the host or on a device. It reads like a NumPy array whose last axis is x.

    `spacing`, `origin` and `direction` are those of a `Grid`. With `is_vector`, the last axis of `pixels` holds the
    channels. A contiguous array of a pixel type is shared, and not copied.
    """

    def __init__(
        self,
        pixels: ArrayLike,
        spacing: ArrayLike = 1,
        origin: ArrayLike = 0,
        direction: ArrayLike | None = None,
        is_vector: bool = False,
    ) -> None:
        array = np.asarray(pixels)
        array = np.require(array, pixel_type_of(array.dtype), ["C", "ALIGNED"])
        grid = Grid(array.shape[: -1 if is_vector else None][::-1], spacing, origin, direction)
        self._native = _core.Image.from_bytes(
            array.reshape(-1).view(np.uint8), grid._axes, array.dtype.name, array.shape[-1] if is_vector else 1
        )
        self.grid = grid
        self._is_writable = array.flags.writeable

    @classmethod
    def _of(cls, native: _core.Image) -> Self:
        image = cls.__new__(cls)
        image._native = native
        image._is_writable = not native.is_on_device  # A write would not reach the device.
        return image

    @classmethod
    def _on(cls, grid: Grid, pixels: NDArray[Any]) -> Self:
        return cls(pixels, grid.spacing, grid.origin, grid.direction, pixels.ndim > grid.dimension)

    @cached_property
    def grid(self) -> Grid:
        return Grid._from_axes(self._native.axes)

    @property
    def channels(self) -> int:
        return self._native.components

    @property
    def is_on_device(self) -> bool:
        """Whether the pixels are on a device. The results of such an image stay there too."""
        return self._native.is_on_device

    @property
    def dtype(self) -> np.dtype[Any]:
        return np.dtype(self._native.type)

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(axis.size for axis in reversed(self._native.axes)) + (self.channels,) * (self.channels > 1)

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        pixels = self._native.to_bytes().view(self.dtype).reshape(self.shape)
        pixels.flags.writeable = self._is_writable
        return np.array(pixels, dtype) if copy else np.asarray(pixels, dtype)

    def __getitem__(self, key: Any) -> Any:
        return np.asarray(self)[key]

    def __len__(self) -> int:
        return self.shape[0]

    def __reduce__(self) -> tuple[Any, ...]:
        return self._on, (self.grid, np.asarray(self))

    def __repr__(self) -> str:
        place = "a device" if self.is_on_device else "the host"
        return f"<Image of shape {self.shape} and type {self.dtype}, on {place}>"
