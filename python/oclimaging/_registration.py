# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""The registration that needs no parameters, and its result."""

import json
import os
import re
import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._grid import Grid
from ._image import Image
from ._kinds import ImageLike, PathLike, as_list, grid_of, is_path, read, restore_kind, warn_if_geometry_is_lost
from ._progress import show_progress
from ._resampling import resample
from ._transform import MatrixStep, Transform, TransformLike

REQUEST_FILE = "request.json"
"""What a cohort has asked for, by which it knows a finished subject."""
_MODELS = ("rigid", "affine", "dense")
_METRICS = ("correlation", "squares", "mi", "mind")


class Side:
    """The channels, masks and landmarks of the fixed or the moving image."""

    def __init__(self, name: str, images: ImageLike, masks: ImageLike | None, points: ArrayLike | None) -> None:
        self.given = as_list(images)
        if not self.given:
            raise ValueError(f"there is no {name} image; give at least one")
        self.images = [read(image) for image in self.given]
        self.masks = [read(mask) for mask in as_list(masks)]
        for mask in as_list(masks):
            warn_if_geometry_is_lost(f"{name}_mask", mask, self.images[0].grid)
        dimension = self.images[0].grid.dimension
        self.points = np.empty((0, dimension)) if points is None else np.asarray(points, float)
        if self.points.shape[1:] != (dimension,) or not np.isfinite(self.points).all():
            raise ValueError(f"{name}_points needs a row of {dimension} finite coordinates for each landmark")

    @property
    def native(self) -> tuple[list[_core.Image], list[_core.Image], list[list[float]]]:
        return [image._native for image in self.images], [mask._native for mask in self.masks], self.points.tolist()


def draw_report(fixed: Image, moving: Image, transform: Transform, notes: Sequence[str]) -> _core.Image:
    return _core.draw_report(fixed._native, moving._native, transform._build(fixed.grid, moving.grid), notes)


def encode_png(picture: _core.Image) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        _core.write_folder(Path(folder), {"report.png": picture}, {}, {})
        return Path(folder, "report.png").read_bytes()


def list_results(folder: Path) -> list[str]:
    """The images that an earlier registration has left in a folder."""
    try:
        names = json.loads((folder / "quality.json").read_bytes())["results"]
        return [name for name in names if re.fullmatch(r"(warped|labels|forward|inverse)\d*\.[\w./]+", name)]
    except (OSError, ValueError, KeyError, TypeError):
        return []


def _extend(field: Image) -> Transform:
    """Adds a node on each side. A level of a pyramid can end that far short of its image, and a field is 0 outside."""
    grid = field.grid
    vectors = np.pad(field[...], [(1, 1)] * grid.dimension + [(0, 0)], "reflect", reflect_type="odd")
    return Transform.from_field(Image(vectors, grid.spacing, grid.point_at(-1), grid.direction, is_vector=True))


@dataclass(repr=False, eq=False)
class Registration:
    """What `register` has found. A notebook shows it as the picture of its report."""

    warped: ImageLike
    """The moving image on the fixed grid."""
    forward: Transform
    """From fixed points to moving points. It is a field that includes the affine part."""
    inverse: Transform
    """From moving points to fixed points."""
    affine: Transform
    """The linear part of `forward` alone."""
    labels: ImageLike | None
    """The labels that were given, on the fixed grid."""
    quality: dict[str, Any]
    """The figures and warnings that `itkocl register` writes to quality.json."""
    _fixed: Image
    _moving: Image

    def apply(
        self, image: ImageLike, *, inverse: bool = False, reference: Grid | ImageLike | None = None, **options: Any
    ) -> ImageLike:
        """Brings an image from the moving space onto the fixed grid, or back with `inverse`.

        `reference` names another grid, such as that of the fixed image at full size. `options` are those of `resample`.
        """
        warn_if_geometry_is_lost("image", image, (self._fixed if inverse else self._moving).grid)
        transform = self.inverse if inverse else self.forward
        assert transform.field is not None
        grid = transform.field.grid if reference is None else grid_of(reference)
        chain = transform if grid == transform.field.grid else _extend(transform.field)
        return resample(image, reference=grid, transform=chain, **options)

    def save(self, folder: PathLike, format: str = "nii.gz") -> None:
        """Writes the files of `itkocl register` into a folder, in place of an earlier run's. They appear together."""
        self._save(Path(folder), format, {})

    def _save(self, folder: Path, extension: str, texts: Mapping[str, str]) -> None:
        extension = extension.removeprefix(".")
        field_extension = extension if extension in ("nii", "mha", "mhd", "nrrd", "nhdr") else "nii.gz"
        images = {f"warped.{extension}": self.warped}
        images |= {f"forward.{field_extension}": self.forward.field, f"inverse.{field_extension}": self.inverse.field}
        images |= {f"labels{number or ''}.{extension}": image for number, image in enumerate(as_list(self.labels))}
        natives = {name: read(image)._native for name, image in images.items()} | {"report.png": self._draw()}
        affine = self.affine._build(self._fixed.grid, self._moving.grid)
        quality = json.dumps(self.quality | {"results": sorted(images)}, indent=2) + "\n"
        stale = [*list_results(folder), REQUEST_FILE]
        _core.write_folder(folder, natives, {"affine.mat": affine}, {"quality.json": quality, **texts}, stale)

    def _draw(self) -> _core.Image:
        assert self.forward.field is not None
        notes = [self._summarize(), *self.quality["warnings"]]
        return draw_report(self._fixed, self._moving, _extend(self.forward.field), notes)

    def _summarize(self) -> str:
        return "Similarity {before:.3f} before, and {after:.3f} after".format(**self.quality["similarity"])

    def _repr_png_(self) -> bytes:
        return encode_png(self._draw())

    def __repr__(self) -> str:
        return f"<Registration: {self._summarize().lower()}>"


def _choose(name: str, value: str, choices: Sequence[str]) -> int:
    if value not in choices:
        raise ValueError(f'{name} is "{value}"; use one of {", ".join(choices)}')
    return choices.index(value)


def _list_figures(found: _core.Quality, seconds: float) -> dict[str, Any]:
    return {
        "device": _core.device().name,
        "similarity": {
            "before": found.similarity_before,
            "after_linear": found.similarity_after_linear,
            "after": found.similarity_after,
        },
        "jacobian": {"min": found.least_jacobian, "max": found.greatest_jacobian},
        "inverse_error_voxels": {"mean": found.mean_round_trip, "max": found.greatest_round_trip},
        "overlap": found.overlap,
        "seconds": {
            "start": found.start_seconds,
            "linear": found.linear_seconds,
            "dense": found.dense_seconds,
            "inverse": found.inverse_seconds,
            "total": seconds,
        },
        "warnings": found.warnings,
    }


def register(
    fixed: ImageLike,
    moving: ImageLike,
    *,
    model: Literal["rigid", "affine", "dense"] = "dense",
    metric: Literal["correlation", "squares", "mi", "mind"] = "correlation",
    smoothness: float = 1,
    effort: float = 1,
    weights: Sequence[float] = (),
    labels: ImageLike | None = None,
    fixed_mask: ImageLike | None = None,
    moving_mask: ImageLike | None = None,
    initial: TransformLike | None = None,
    convention: str | None = None,
    fixed_points: ArrayLike | None = None,
    moving_points: ArrayLike | None = None,
    progress: bool | None = None,
) -> Registration:
    """Aligns two 2D or 3D images, as `itkocl register` does with the options of the same names.

    `fixed` and `moving` may be lists of channels, and `labels` a list of images. The points are arrays with a row of
    physical coordinates for each landmark. A sign of failure gives a `UserWarning`.
    """
    started = time.perf_counter()
    settings = _choose("model", model, _MODELS), _choose("metric", metric, _METRICS), smoothness, effort, weights
    stays = Side("fixed", fixed, fixed_mask, fixed_points)
    moves = Side("moving", moving, moving_mask, moving_points)
    if len(stays.masks) > 1 or len(moves.masks) > 1:
        raise ValueError("register takes one mask for each side; join the masks first")
    carried = [(read(given), given) for given in as_list(labels)]
    first, second = stays.images[0], moves.images[0]
    for given in as_list(labels):
        warn_if_geometry_is_lost("labels", given, second.grid)
    start = None if initial is None else Transform(initial, convention)._build(first.grid, second.grid)

    with show_progress("register", progress) as report:
        forward, inverse, rows, background, found = _core.register(stays.native, moves.native, start, settings, report)

    transform = Transform.from_field(Image._of(forward))

    def warp(image: Image, given: ImageLike, **options: Any) -> ImageLike:
        return restore_kind(
            resample(image, reference=first.grid, transform=transform, progress=False, **options), given
        )

    warped = warp(second, moves.given[0], default_value=background[: second.channels])
    warped_labels = [warp(image, given, labels=True) for image, given in carried]
    names = [os.fspath(side.given[0]) if is_path(side.given[0]) else "" for side in (stays, moves)]
    request = {"version": 1, "fixed": names[0], "moving": names[1], "model": model, "metric": metric}
    request |= {"smoothness": float(smoothness), "effort": float(effort)}
    return Registration(
        warped,
        transform,
        Transform.from_field(Image._of(inverse)),
        Transform(MatrixStep(rows)),
        warped_labels if isinstance(labels, list | tuple) else next(iter(warped_labels), None),
        request | _list_figures(found, time.perf_counter() - started),
        first,
        second,
    )
