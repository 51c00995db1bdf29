# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""Images that Dask holds in chunks, and operations that run on each chunk when it is asked for."""

import itertools
import uuid
from collections.abc import Callable
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _core
from ._grid import Grid
from ._image import Image, pixel_type_of

# The start and the size of a box of pixels, in the order of an array.
_Box = tuple[NDArray[np.int64], NDArray[np.int64]]


class ChunkedImage:
    """A Dask array on a grid. The arguments are those of `Image`, and the unit of length as OME-Zarr names it.

    `smooth`, `pyramid` and `resample` give another one, and compute nothing until its chunks are asked for.
    """

    def __init__(
        self,
        data: Any,
        spacing: ArrayLike = 1,
        origin: ArrayLike = 0,
        direction: ArrayLike | None = None,
        is_vector: bool = False,
        unit: str | None = None,
    ) -> None:
        import dask.array

        self.data = dask.array.asarray(data).astype(pixel_type_of(data.dtype))
        """The pixels, whose last spatial axis is x."""
        if is_vector:
            self.data = self.data.rechunk({-1: -1}) if data.shape[-1] > 1 else self.data[..., 0]
        self.grid = Grid(data.shape[: -1 if is_vector else None][::-1], spacing, origin, direction)
        self.unit = unit

    @classmethod
    def _on(cls, grid: Grid, data: Any, unit: str | None = None) -> Self:
        return cls(data, grid.spacing, grid.origin, grid.direction, data.ndim > grid.dimension, unit)

    @property
    def channels(self) -> int:
        return int(self.data.shape[-1]) if self.data.ndim > self.grid.dimension else 1

    @property
    def dtype(self) -> np.dtype[Any]:
        return pixel_type_of(self.data.dtype)

    def compute(self) -> Image:
        """Computes all chunks, into the memory of this process."""
        return Image._on(self.grid, self.data.compute())

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.asarray(self.compute(), dtype)

    def __repr__(self) -> str:
        return f"<ChunkedImage of shape {self.data.shape} and type {self.dtype}, in chunks of {self.data.chunksize}>"


class _Plan:
    """An operation as it travels to the workers, each of which sets it up once."""

    def __init__(self, make: Callable[[], _core.Operation]) -> None:
        self.make = make

    @cached_property
    def operation(self) -> _core.Operation:
        return self.make()

    def __reduce__(self) -> tuple[Any, ...]:
        return _Plan, (self.make,)


def _to_block(box: _Box) -> tuple[list[int], list[int]]:
    return box[0][::-1].tolist(), box[1][::-1].tolist()


def _compute_chunk(plan: _Plan, box: _Box, needed: _Box, starts: list[Any], *chunks: NDArray[Any]) -> NDArray[Any]:
    dimension = len(box[0])
    part = np.empty((*needed[1], *chunks[0].shape[dimension:]), chunks[0].dtype)
    for start, chunk in zip(starts, chunks, strict=True):
        offset = start - needed[0]
        first, end = np.maximum(offset, 0), np.minimum(offset + chunk.shape[:dimension], needed[1])
        part[tuple(map(slice, first, end))] = chunk[tuple(map(slice, first - offset, end - offset))]
    pixels = Image(part, is_vector=part.ndim > dimension)._native
    return np.asarray(Image._of(plan.operation.run_on_block(pixels, _to_block(needed), _to_block(box))))


def _choose_chunks(image: ChunkedImage, grid: Grid) -> tuple[tuple[int, ...], ...]:
    """The input's chunks, or smaller ones on a coarser grid, so that no task reads much more than one chunk."""
    from dask.array.core import normalize_chunks

    share = np.minimum(np.divide(image.grid.spacing, grid.spacing), 1)[::-1]
    sizes = np.ceil(share * image.data.chunksize[: grid.dimension]).astype(int)
    return tuple(normalize_chunks(tuple(sizes.tolist()), grid.shape))


def map_chunks(title: str, make: Callable[[], _core.Operation], image: ChunkedImage) -> ChunkedImage:
    """Gives each chunk of the result a task, which depends on just the chunks that the operation reads for it."""
    import dask.array
    from dask.highlevelgraph import HighLevelGraph
    from dask.task_spec import DataNode, Task, TaskRef

    plan = _Plan(make)
    grid = Grid._from_axes(plan.operation.axes)
    chunks = _choose_chunks(image, grid)
    edges = [np.cumsum((0, *sizes)) for sizes in chunks]
    input_edges = [np.cumsum((0, *sizes)) for sizes in image.data.chunks[: grid.dimension]]
    channel_chunks = image.data.chunks[grid.dimension :]
    channel_index = (0,) * len(channel_chunks)

    def corner(edges: list[NDArray[np.int64]], index: ArrayLike) -> NDArray[np.int64]:
        return np.array([along[place] for along, place in zip(edges, np.asarray(index), strict=True)])

    name = f"{title}-{uuid.uuid4().hex}"
    tasks: dict[Any, Any] = {f"plan-{name}": DataNode(f"plan-{name}", plan)}
    for index in np.ndindex(*map(len, chunks)):
        box = corner(edges, index), corner(edges, np.add(index, 1)) - corner(edges, index)
        start, size = (np.array(values[::-1]) for values in plan.operation.find_input(_to_block(box)))
        spans = [
            range(np.searchsorted(along, first, "right") - 1, np.searchsorted(along, end))
            for along, first, end in zip(input_edges, start, start + size, strict=True)
        ]
        sources = list(itertools.product(*spans))
        key = (name, *index, *channel_index)
        tasks[key] = Task(
            key,
            _compute_chunk,
            TaskRef(f"plan-{name}"),
            box,
            (start, size),
            [corner(input_edges, source) for source in sources],
            *(TaskRef((image.data.name, *source, *channel_index)) for source in sources),
        )
    graph = HighLevelGraph.from_collections(name, tasks, dependencies=[image.data])
    data = dask.array.Array(graph, name, chunks + channel_chunks, np.dtype(plan.operation.type))
    return ChunkedImage._on(grid, data, image.unit)
