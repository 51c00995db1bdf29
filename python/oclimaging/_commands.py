# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""The verbs of `itkocl` that run as that program. `options` are its flags, with `_` for `-`."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._grid import Grid
from ._itkocl import Row, itkocl, parse_table, read_like
from ._kinds import ImageLike, PathLike, is_path
from ._libraries import is_single_frame
from ._transform import FieldStep, StoredStep, Transform, TransformLike


def _list_images(name: str, images: Iterable[ImageLike]) -> list[ImageLike]:
    if is_path(images) or not isinstance(images, Iterable):
        raise TypeError(f"{name} is a single {type(images).__name__}; give a list of images")
    return list(images)


def n4(
    image: ImageLike, *, mask: ImageLike | None = None, weights: ImageLike | None = None, **options: Any
) -> ImageLike:
    """Removes the bias field of an MR image, as ANTs's N4 does: `n4(image, shrink=2, iterations=[50, 50])`."""
    with itkocl("n4") as command:
        command.add_images(mask=mask, weights=weights)
        command.run(command.image_file("image", image), command.folder / "result.mha", **options)
        return read_like(command.folder / "result.mha", image)


def mask(image: ImageLike, *, threshold: float | None = None, dark: bool = False) -> ImageLike:
    """Makes a mask of the subject: its largest part above a threshold, by default Otsu's, with holes filled."""
    with itkocl("mask") as command:
        command.run(command.image_file("image", image), command.folder / "result.mha", threshold=threshold, dark=dark)
        return read_like(command.folder / "result.mha", image)


def fuse(labels: Iterable[ImageLike], *, undecided: int | None = None) -> ImageLike:
    """Gives each voxel the label that most of several images have there."""
    labels = _list_images("labels", labels)
    with itkocl("fuse") as command:
        command.run(command.folder / "result.mha", *command.image_files("labels", labels), undecided=undecided)
        return read_like(command.folder / "result.mha", labels[0])


def overlap(a: ImageLike, b: ImageLike, *, no_distances: bool = False) -> list[Row]:
    """Compares two images of labels, in a row for each label: Dice, volumes and surface distances."""
    with itkocl("overlap") as command:
        return parse_table(
            command.run(command.image_file("a", a), command.image_file("b", b), csv=True, no_distances=no_distances)
        )


def stats(image: ImageLike, *, labels: ImageLike | None = None, frames: bool = False) -> list[Row]:
    """Gives the volume, mean, deviation and range of an image's values, in a row for each label or frame."""
    with itkocl("stats") as command:
        file = command.image_file("image", image)
        return parse_table(command.run(file, csv=True, labels=command.image_file("labels", labels), frames=frames))


def info(image: ImageLike) -> str:
    """Describes an image, or the file of a transform."""
    with itkocl("info") as command:
        return command.run(command.image_file("image", image))


def motion(
    series: ImageLike, folder: PathLike, *, format: str = "nii.gz", **options: Any
) -> tuple[ImageLike, list[Row]]:
    """Aligns the frames of a series, and returns it with the motion of each frame. The folder gets all results."""
    if is_single_frame(series):
        raise ValueError("series is one frame; give several or, if its slices are the frames, a 3D image")
    with itkocl("motion") as command:
        command.run(command.image_file("series", series), Path(folder).absolute(), format=format, **options)
    table = parse_table(Path(folder, "motion.csv").read_text(encoding="utf-8"))
    return read_like(Path(folder, f"corrected.{format.removeprefix('.')}"), series), table


def template(
    images: Iterable[ImageLike],
    folder: PathLike,
    *,
    labels: Iterable[ImageLike] = (),
    format: str = "nii.gz",
    **options: Any,
) -> ImageLike:
    """Builds the average of images in their average shape, and returns it. The folder gets the transforms too."""
    images = _list_images("images", images)
    with itkocl("template") as command:
        for file in command.image_files("labels", _list_images("labels", labels)):
            command.add(labels=file)
        command.run(Path(folder).absolute(), *command.image_files("images", images), format=format, **options)
    return read_like(Path(folder, f"template.{format.removeprefix('.')}"), images[0])


def run_on_transform(
    verb: str, transform: TransformLike, result: Path, convention: str | None = None, **images: Grid | ImageLike | None
) -> None:
    with itkocl(verb) as command:
        command.add_transform(transform, convention)
        command.add_images(**images)
        command.run(result.absolute())


def invert(
    transform: TransformLike,
    *,
    reference: Grid | ImageLike | None = None,
    fixed: Grid | ImageLike | None = None,
    convention: str | None = None,
) -> Transform:
    """Inverts a transform as a field on `reference`, the moving image. A linear one needs no reference."""
    if reference is None and any(isinstance(step, FieldStep) for step in Transform(transform, convention)._steps):
        raise ValueError("the inverse of a field is a field; give the moving image as reference")
    with itkocl("invert") as command:
        result = command.folder / ("inverse.h5" if reference is None else "inverse.mha")
        run_on_transform("invert", transform, result, convention, reference=reference, fixed=fixed)
        return Transform(StoredStep(result.read_bytes())) if reference is None else Transform.from_field(result)


def compose(
    *transforms: TransformLike,
    reference: Grid | ImageLike | None = None,
    moving: Grid | ImageLike | None = None,
    convention: str | None = None,
) -> Transform:
    """Joins transforms, which a point goes through in the order given: exactly, or as a field on `reference`."""
    if reference is None:
        return Transform(transforms, convention)
    with itkocl("compose") as command:
        result = command.folder / "field.mha"
        run_on_transform("compose", transforms, result, convention, reference=reference, moving=moving)
        return Transform.from_field(result)


def jacobian(
    transform: TransformLike,
    *,
    reference: Grid | ImageLike | None = None,
    moving: Grid | ImageLike | None = None,
    convention: str | None = None,
    log: bool = False,
    matrix: bool = False,
) -> ImageLike:
    """Gives a transform's Jacobian determinant on `reference`, and as its kind. A fold gives a `UserWarning`."""
    with itkocl("jacobian") as command:
        command.add_transform(transform, convention)
        command.add_images(reference=reference, moving=moving)
        command.run(command.folder / "result.mha", log=log, matrix=matrix)
        return read_like(command.folder / "result.mha", reference)


def points(
    points: ArrayLike,
    transform: TransformLike,
    *,
    inverse: bool = False,
    space: str | None = None,
    fixed: Grid | ImageLike | None = None,
    moving: Grid | ImageLike | None = None,
    convention: str | None = None,
) -> NDArray[np.float64]:
    """Moves rows of physical coordinates from the fixed image to the moving one, or back. `space` is "lps" or "ras"."""
    given = np.asarray(points, float)
    if given.ndim not in (1, 2) or given.shape[-1] not in (2, 3):
        raise ValueError(f"the points have the shape {given.shape}; give a row of 2 or 3 coordinates for each")
    if given.size == 0:
        return given
    with itkocl("points") as command:
        files = command.temporary_folder("points") / "given.csv", command.folder / "moved.csv"
        titles = ",".join("xyz"[: given.shape[-1]])
        np.savetxt(files[0], np.atleast_2d(given), delimiter=",", header=titles, comments="")
        command.add_transform(transform, convention)
        command.add_images(fixed=fixed, moving=moving)
        command.run(*files, inverse=inverse, space=space)
        return np.loadtxt(files[1], delimiter=",", skiprows=1).reshape(given.shape)
