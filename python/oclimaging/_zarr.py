# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""OME-Zarr. ngff-zarr handles the metadata, and zarr the pixels, because only its arrays can travel to a worker."""

import os
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from ._chunked import ChunkedImage


def is_zarr(path: str | os.PathLike[str]) -> bool:
    return Path(path).suffix.lower() == ".zarr"


def _apply_shared_transforms(image: Any, path: Path) -> Any:
    """Adds the scale and translation that all levels share, which ngff-zarr leaves out."""
    import zarr

    attributes = zarr.open_group(path, mode="r").attrs.asdict()
    scale = np.array([image.scale.get(name, 1.0) for name in image.dims], float)
    shift = np.array([image.translation.get(name, 0.0) for name in image.dims], float)
    for step in attributes.get("ome", attributes)["multiscales"][0].get("coordinateTransformations") or []:
        if step["type"] not in ("identity", "scale", "translation"):
            raise ValueError(f"{path} has a transform of the type {step['type']}; make a ChunkedImage of its array")
        scale, shift = scale * step.get("scale", 1), shift * step.get("scale", 1) + step.get("translation", 0)
    scales, shifts = (dict(zip(image.dims, values, strict=True)) for values in (scale, shift))
    return replace(image, scale=scales, translation=shifts)


def from_ngff(given: Any) -> ChunkedImage:
    """Takes an NgffImage, or the finest level of an NgffMultiscales."""
    image = given.images[0] if hasattr(given, "images") else given
    names, data = list(image.dims), image.data
    if "t" in names:
        if data.shape[names.index("t")] > 1:
            raise ValueError("the OME-Zarr image is a series in time; make a ChunkedImage of each frame's Dask array")
        data = data.squeeze(names.index("t"))
        names.remove("t")
    space = [name for name in "xyz" if name in names]
    if unknown := set(names) - {*space, "c"}:
        raise ValueError(f"the OME-Zarr image has the axes {sorted(unknown)}; name its axes t, c, z, y and x")
    units = {(image.axes_units or {}).get(name) for name in space}
    if len(units) > 1:
        raise ValueError("the axes of the OME-Zarr image differ in their units; give them all the same")
    return ChunkedImage(
        data.transpose([names.index(name) for name in "zyxc" if name in names]),
        [image.scale[name] for name in space],
        [image.translation[name] for name in space],
        is_vector="c" in names,
        unit=units.pop(),
    )


def to_ngff(image: ChunkedImage, unit: str | None) -> Any:
    import dask.array
    import ngff_zarr

    grid = image.grid
    if grid.dimension not in (2, 3) or not np.allclose(grid.direction, np.eye(grid.dimension), rtol=0, atol=1e-6):
        raise ValueError("OME-Zarr holds 2D and 3D grids without a direction; resample onto such a Grid first")
    space = "xyz"[: grid.dimension]
    return ngff_zarr.to_ngff_image(
        dask.array.moveaxis(image.data, -1, 0) if image.channels > 1 else image.data,
        dims=["c"] * (image.channels > 1) + list(space[::-1]),
        scale=dict(zip(space, grid.spacing, strict=True)),
        translation=dict(zip(space, grid.origin, strict=True)),
        axes_units=dict.fromkeys(space, unit) if unit else None,
    )


def read_zarr(path: str | os.PathLike[str], level: int = 0) -> ChunkedImage:
    """Opens one level of an OME-Zarr image, of which 0 is the finest and -1 the coarsest. It reads no pixels."""
    import dask.array
    import ngff_zarr

    if not os.path.isdir(path):
        raise FileNotFoundError(f"{path} is not a folder; give that of an OME-Zarr image")
    stored = ngff_zarr.from_ngff_zarr(os.fspath(path))
    levels = stored.images
    if not -len(levels) <= level < len(levels):
        raise ValueError(f"{path} has no level {level}; give one from 0 to {len(levels) - 1}")
    data = dask.array.from_zarr(Path(path, stored.metadata.datasets[level].path).absolute())
    return from_ngff(_apply_shared_transforms(replace(levels[level], data=data), Path(path)))


def write_zarr(
    path: str | os.PathLike[str],
    levels: ChunkedImage | Sequence[ChunkedImage],
    *,
    chunks: int = 128,
    unit: str | None = None,
) -> None:
    """Computes an image, or the levels of a pyramid, chunk by chunk into a new OME-Zarr folder.

    `chunks` is the side of a chunk in pixels, and `unit` that of the spacing, such as "micrometer", if the
    image has none.
    """
    import dask.array
    import ngff_zarr
    import zarr

    if os.path.lexists(path):
        # It may be the input, which is still to be read.
        raise FileExistsError(f"{path} exists; remove it, or choose another name")
    given = levels if isinstance(levels, Sequence) else [levels]
    if not given or not all(isinstance(level, ChunkedImage) for level in given):
        raise TypeError("write_zarr takes a ChunkedImage or a list of them; use write for any other kind of image")
    singles = [
        ngff_zarr.to_multiscales(to_ngff(level, unit or level.unit), scale_factors=[], chunks=chunks, cache=False)
        for level in sorted(given, key=lambda level: level.grid.spacing)
    ]
    metadata = singles[0].metadata
    metadata.datasets = [single.metadata.datasets[0] for single in singles]
    for number, dataset in enumerate(metadata.datasets):
        dataset.path = f"scale{number}/image"
    images = [single.images[0] for single in singles]

    Path(path).parent.mkdir(parents=True, exist_ok=True)
    # Chunks that were never written read as 0, so an unfinished image must not get the name.
    with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=Path(path).absolute().parent) as scratch:
        folder = Path(scratch, "image.zarr")
        ngff_zarr.to_ngff_zarr(str(folder), ngff_zarr.NgffMultiscales(images, metadata), metadata_only=True)
        arrays = [zarr.open_array(folder / dataset.path, mode="r+") for dataset in metadata.datasets]
        sources = [image.data.rechunk(array.chunks) for image, array in zip(images, arrays, strict=True)]
        dask.array.store(sources, arrays, lock=False)
        folder.rename(path)
