# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""Transforms, kept in a form that can travel to another process."""

import tempfile
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._grid import Grid
from ._image import Image
from ._kinds import ImageLike, PathLike, is_path, read
from ._libraries import packages_of

TransformLike: TypeAlias = Any
"""A `Transform`, a path, a transform of itk or SimpleITK, or a list of these that a point goes through in turn."""
ParameterMap: TypeAlias = dict[str, list[str]]

_Axes = Sequence[_core.Axis]


class Step(ABC):
    """One map of a chain."""

    @abstractmethod
    def build(self, fixed: _Axes, moving: _Axes) -> _core.Transform:
        """Some conventions have a meaning only with the grids, which are empty if unknown."""

    def to_file(self, folder: Path) -> Path:
        """A file that the programs read, for which this empty folder may be used."""
        _core.write_folder(folder, {}, {"transform.h5": self.build([], [])}, {})
        return folder / "transform.h5"


@dataclass(frozen=True)
class MatrixStep(Step):
    rows: list[list[float]]

    def build(self, fixed: _Axes, moving: _Axes) -> _core.Transform:
        return _core.Transform.from_matrix(self.rows)


@dataclass(frozen=True)
class FieldStep(Step):
    field: Image

    def build(self, fixed: _Axes, moving: _Axes) -> _core.Transform:
        return _core.Transform.from_field(self.field._native)

    def to_file(self, folder: Path) -> Path:
        _core.write_folder(folder, {"field.mha": self.field._native}, {}, {})
        return folder / "field.mha"


@dataclass(frozen=True)
class ElastixStep(Step):
    maps: list[ParameterMap]

    def build(self, fixed: _Axes, moving: _Axes) -> _core.Transform:
        return _core.Transform.from_maps(self.maps, moving)

    def to_file(self, folder: Path) -> Path:
        return _core.write_transform_maps(self.maps, folder)


@dataclass(frozen=True)
class FileStep(Step):
    path: Path
    convention: str

    def build(self, fixed: _Axes, moving: _Axes) -> _core.Transform:
        return _core.Transform.read(self.path, self.convention, fixed, moving)

    def to_file(self, folder: Path) -> Path:
        return self.path


@dataclass(frozen=True)
class StoredStep(Step):
    """The bytes of an HDF5 file, which is the form that every build of ITK shares."""

    contents: bytes

    def build(self, fixed: _Axes, moving: _Axes) -> _core.Transform:
        with tempfile.TemporaryDirectory() as folder:
            return _core.Transform.read(self.to_file(Path(folder)), "", fixed, moving)

    def to_file(self, folder: Path) -> Path:
        (folder / "transform.h5").write_bytes(self.contents)
        return folder / "transform.h5"


def _store(transform: Any) -> StoredStep:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "transform.h5")
        if "itk" in packages_of(transform):
            import itk

            itk.transformwrite([transform], str(path))
        else:
            transform.WriteTransform(str(path))
        return StoredStep(path.read_bytes())


def _steps_of(given: TransformLike, convention: str) -> list[Step]:
    if isinstance(given, Transform):
        return given._steps
    if isinstance(given, Step):
        return [given]
    if isinstance(given, list | tuple):
        return [step for item in given for step in _steps_of(item, convention)]
    if is_path(given):
        path = Path(given).absolute()
        if not path.exists():
            raise FileNotFoundError(f"the transform {given} does not exist; check the path")
        is_elastix = _core.is_elastix_file(path)
        return [ElastixStep(_core.read_transform_maps(path)) if is_elastix else FileStep(path, convention)]
    if {"itk", "SimpleITK"} & {*packages_of(given)} and hasattr(given, "TransformPoint"):
        return [_store(given)]
    raise TypeError(
        f"a {type(given).__name__} is not a transform; give a path, a transform of oclimaging, itk or SimpleITK, "
        "or the result of Transform.from_matrix or Transform.from_field"
    )


class Transform:
    """A map from the points of a fixed image to those of a moving image, in LPS.

    It is made from any file that `itkocl resample` takes, from a transform of itk or SimpleITK, or from a list of
    these, which a point goes through in the order given. `convention` names the tool that wrote a plain matrix.
    A file that is not elastix's is read at each use, because its meaning can depend on the images.
    """

    def __init__(self, source: TransformLike, convention: str | None = None) -> None:
        self._steps: list[Step] = _steps_of(source, convention or "")
        if not self._steps:
            raise ValueError("the list of transforms is empty; give at least one")

    @classmethod
    def from_matrix(cls, matrix: ArrayLike) -> Self:
        """Takes a homogeneous matrix: 3x3 in 2D, and 4x4 in 3D."""
        rows = np.asarray(matrix, float)
        if rows.shape not in ((3, 3), (4, 4)) or not np.isfinite(rows).all() or any(rows[-1] != np.eye(len(rows))[-1]):
            raise ValueError("a homogeneous matrix is 3x3 or 4x4 and finite, and its last row is 0 ... 0 1")
        return cls(MatrixStep(rows[:-1].tolist()))

    @classmethod
    def from_field(cls, field: ImageLike) -> Self:
        """Takes an image of displacements, whose channels start with x."""
        image = Image._of(_core.read_field(Path(field))) if is_path(field) else read(field)
        if image.channels != image.grid.dimension or image.channels not in (2, 3):
            raise ValueError(
                f"{image} is not a field; give a 2D or 3D image with is_vector and a channel for each axis"
            )
        return cls(FieldStep(image))

    @property
    def field(self) -> Image | None:
        """The displacements, if the transform is a field in memory. `compose` makes one of any transform."""
        step, *others = self._steps
        return step.field if isinstance(step, FieldStep) and not others else None

    @property
    def matrix(self) -> NDArray[np.float64] | None:
        """The homogeneous matrix, if the transform is one in memory."""
        step, *others = self._steps
        if isinstance(step, MatrixStep) and not others:
            return np.vstack([step.rows, np.eye(len(step.rows) + 1)[-1]])
        return None

    def save(self, path: PathLike) -> None:
        """Writes the transform as `itkocl compose` does: exactly to .tfm, .txt, .mat or .h5, and else as a field."""
        from ._commands import run_on_transform

        run_on_transform("compose", self, Path(path))

    def _build(self, fixed: Grid, moving: Grid) -> _core.Transform:
        built = [step.build(fixed._axes, moving._axes) for step in self._steps]
        return built[0] if len(built) == 1 else _core.Transform.compose(built)

    def _find_stored_grid(self) -> Grid | None:
        """An elastix file says onto which grid it resamples."""
        step = self._steps[0]
        return Grid._from_axes(_core.output_axes(step.maps)) if isinstance(step, ElastixStep) else None

    def __repr__(self) -> str:
        return f"<Transform: {', '.join(type(step).__name__.removesuffix('Step').lower() for step in self._steps)}>"
