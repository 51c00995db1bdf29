# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""Where the pixels of an image lie."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from . import _core


def per_axis(name: str, values: ArrayLike, dimension: int) -> tuple[float, ...]:
    """Repeats a single value, and checks a value for each axis."""
    given = np.ravel(np.asarray(values, float))
    if given.size not in (1, dimension) or not np.isfinite(given).all():
        raise ValueError(f"{name} is {values!r}; give one finite number, or one for each of the {dimension} axes")
    return tuple(np.broadcast_to(given, dimension).tolist())


def counts_per_axis(name: str, values: ArrayLike, dimension: int, least: int) -> tuple[int, ...]:
    given = per_axis(name, values, dimension)
    if any(not least <= value < 2**31 or value % 1 for value in given):
        raise ValueError(f"{name} is {values!r}; give whole numbers from {least} to {2**31 - 1}")
    return tuple(map(int, given))


@dataclass(frozen=True, init=False)
class Grid:
    """The size, spacing, origin and direction of an image, as ITK has them.

    Each starts with x, which is the last axis of an array. The columns of `direction` are the axes, in LPS.
    """

    size: tuple[int, ...]
    spacing: tuple[float, ...]
    origin: tuple[float, ...]
    direction: tuple[tuple[float, ...], ...]

    def __init__(
        self, size: Sequence[int], spacing: ArrayLike = 1, origin: ArrayLike = 0, direction: ArrayLike | None = None
    ) -> None:
        dimension = len(size)
        if not 1 <= dimension <= 4:
            raise ValueError(f"an image has from 1 to 4 axes, and this one has {dimension}")
        spacings = per_axis("spacing", spacing, dimension)
        if min(spacings) <= 0:
            raise ValueError(f"spacing is {spacing!r}; give numbers above 0, and mirror an axis by the direction")
        matrix = np.eye(dimension) if direction is None else np.asarray(direction, float)
        if matrix.size != dimension**2 or not 1e-6 < abs(np.linalg.det(matrix.reshape(dimension, -1))) < np.inf:
            raise ValueError(f"direction is {direction!r}; give a {dimension}x{dimension} matrix that has an inverse")
        vars(self).update(
            size=counts_per_axis("size", size, dimension, 1),
            spacing=spacings,
            origin=per_axis("origin", origin, dimension),
            direction=tuple(map(tuple, matrix.reshape(dimension, -1).tolist())),
        )

    @property
    def dimension(self) -> int:
        return len(self.size)

    @property
    def shape(self) -> tuple[int, ...]:
        """The size in the order of an array."""
        return self.size[::-1]

    def point_at(self, index: ArrayLike) -> tuple[float, ...]:
        """The physical point of a continuous index."""
        return tuple((self.origin + np.array(self.direction) @ np.multiply(self.spacing, index)).tolist())

    def respaced(self, spacing: ArrayLike | None = None, size: ArrayLike | None = None) -> Self:
        """The grid with the same outer corner. If only one argument is given, it covers the same box."""
        if spacing is None and size is None:
            return self
        extent = np.multiply(self.size, self.spacing)
        if size is not None:
            counts = counts_per_axis("size", size, self.dimension, 1)
        steps = extent / counts if spacing is None else np.array(type(self)(self.size, spacing).spacing)
        if size is None:
            counts = tuple(max(1, int(count + 0.5)) for count in extent / steps)
        return type(self)(counts, steps, self.point_at((steps / self.spacing - 1) / 2), self.direction)

    def matches(self, other: "Grid") -> bool:
        """Whether the grids are the same, apart from the rounding that files cause."""
        return (
            self.size == other.size
            and np.allclose(self.spacing, other.spacing, rtol=1e-5, atol=0)
            and np.allclose(self.origin, other.origin, rtol=1e-6, atol=1e-4 * min(self.spacing))
            and np.allclose(self.direction, other.direction, rtol=0, atol=1e-5)
        )

    @classmethod
    def _from_axes(cls, axes: Sequence[_core.Axis]) -> Self:
        return cls(
            [axis.size for axis in axes],
            [axis.spacing for axis in axes],
            [axis.origin for axis in axes],
            np.transpose([axis.direction for axis in axes]),
        )

    def __reduce__(self) -> tuple[object, ...]:
        return Grid, (self.size, self.spacing, self.origin, self.direction)

    @cached_property
    def _axes(self) -> list[_core.Axis]:
        columns = np.transpose(self.direction).tolist()
        return [_core.Axis(*axis) for axis in zip(self.size, self.spacing, self.origin, columns, strict=True)]
