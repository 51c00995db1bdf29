# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""Registration by elastix's parameters."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._image import Image
from ._kinds import ImageLike, PathLike, as_list, read, restore_kind, warn_if_geometry_is_lost
from ._libraries import is_single_frame
from ._progress import show_progress
from ._registration import Side, draw_report, encode_png
from ._transform import ElastixStep, ParameterMap, Transform, TransformLike

Parameters: TypeAlias = PathLike | Mapping[str, Any]


def default_parameters(kind: str) -> ParameterMap:
    """Built-in parameters as a dictionary to change: "translation", "rigid", "affine", "bspline", or a preset."""
    if kind not in (names := _core.built_in_parameter_names()):
        raise ValueError(f'there are no built-in parameters "{kind}"; use one of {", ".join(names)}')
    return _core.built_in_parameter_map(kind)


def _to_text(value: Any) -> str:
    return str(value).lower() if isinstance(value, bool | np.bool_) else str(value)


def _to_map(given: Parameters) -> ParameterMap:
    if isinstance(given, str) and given in _core.built_in_parameter_names() and not Path(given).is_file():
        return default_parameters(given)
    if isinstance(given, str | os.PathLike):
        return _core.read_parameter_map(Path(given))
    # The maps of itk-elastix and SimpleITK are no Mappings, but have keys and items.
    return {key: [_to_text(item) for item in np.ravel(np.array(value, object))] for key, value in dict(given).items()}


def _moves_frames(stage: ParameterMap) -> bool:
    """Whether the stage is only for the frames of a series."""
    return (
        "Stack" in "".join(stage.get("Transform", ()))
        or stage.get("UseCyclicTransform") == ["true"]
        or stage.get("ResampleInterpolator") == ["FinalReducedDimensionBSplineInterpolator"]
    )


def _to_stages(initial: Transform, maps: list[ParameterMap], fixed: Image, moving: Image) -> list[ParameterMap]:
    """The transform maps from which a registration with these parameter maps starts."""
    step, *others = initial._steps
    if isinstance(step, ElastixStep) and not others:
        return step.maps
    if any(_moves_frames(stage) or stage.get("UseDirectionCosines") == ["false"] for stage in maps):
        raise ValueError(
            'for a series, or with UseDirectionCosines "false", initial must be a transform file of elastix'
        )
    stages = _core.describe_steps(initial._build(fixed.grid, moving.grid))
    if any("Transform" not in stage for stage in stages):
        raise ValueError(
            "initial has a part that is neither linear nor a B-spline; resample the moving image with it first"
        )
    return [stage | {"UseDirectionCosines": ["true"]} for stage in stages]


def _transformix(image: ImageLike, maps: list[ParameterMap], labels: bool) -> Image:
    opened = read(image)
    result = _core.transformix(opened._native, maps, labels)
    return Image._of(result.to_device() if opened.is_on_device else result)


@dataclass(repr=False, eq=False)
class ElastixResult:
    """What `elastix` has found. A notebook shows it as the picture of its report."""

    warped: ImageLike
    """The moving image on the fixed grid, with the interpolator and the pixel type that the last parameters name."""
    transform_parameters: list[ParameterMap]
    """The contents of elastix's transform files, from the first stage on."""
    _fixed: Image
    _moving: Image

    @property
    def forward(self) -> Transform:
        """From fixed points to moving points."""
        return Transform(ElastixStep(self.transform_parameters))

    def apply(self, image: ImageLike, *, labels: bool = False) -> ImageLike:
        """Does what transformix does. With `labels`, it keeps the image's values and type."""
        warn_if_geometry_is_lost("image", image, self._moving.grid)
        return restore_kind(_transformix(image, self.transform_parameters, labels), image)

    def save(self, folder: PathLike, format: str = "nii.gz") -> None:
        """Writes the transform files, which transformix reads, and the warped image as `result`."""
        _core.write_folder(Path(folder), {f"result.{format.removeprefix('.')}": read(self.warped)._native}, {}, {})
        _core.write_transform_maps(self.transform_parameters, Path(folder))
        # A later stage of an earlier run would look like the final transform.
        number = len(self.transform_parameters)
        while (stale := Path(folder, f"TransformParameters.{number}.txt")).exists():
            stale.unlink()
            number += 1

    def _repr_png_(self) -> bytes | None:
        if self._fixed.grid.dimension > 3 or any(map(_moves_frames, self.transform_parameters)):
            return None
        return encode_png(draw_report(self._fixed, self._moving, self.forward, []))

    def __repr__(self) -> str:
        return f"<ElastixResult: {', '.join(stage['Transform'][0] for stage in self.transform_parameters)}>"


def elastix(
    fixed: ImageLike,
    moving: ImageLike,
    parameters: Parameters | Sequence[Parameters],
    *,
    fixed_mask: ImageLike | None = None,
    moving_mask: ImageLike | None = None,
    fixed_points: ArrayLike | None = None,
    moving_points: ArrayLike | None = None,
    initial: TransformLike | ElastixResult | None = None,
    convention: str | None = None,
    progress: bool | None = None,
) -> ElastixResult:
    """Registers as `elastix-ocl` does, with a stage for each parameter file, built-in name or dictionary.

    The images and masks may be lists, for several metrics. `initial` is an earlier result, a transform of elastix, or
    any other that is made of linear maps and B-splines. A dictionary's values are numbers, booleans or strings, or
    lists of these.
    """
    maps = [_to_map(given) for given in as_list(parameters)]
    stays = Side("fixed", fixed, fixed_mask, fixed_points)
    moves = Side("moving", moving, moving_mask, moving_points)
    if any(image.channels > 1 for image in stays.images + moves.images):
        raise ValueError("elastix takes images of one channel; give their luminance, or a list with a metric for each")
    if any(map(_moves_frames, maps)) and any(map(is_single_frame, stays.given + moves.given)):
        raise ValueError("an image is one frame; give a series of several or, if its slices are the frames, a 3D image")
    given = initial.forward if isinstance(initial, ElastixResult) else initial
    start = [] if given is None else _to_stages(Transform(given, convention), maps, stays.images[0], moves.images[0])
    rigidities = {name: read(name)._native for name in _core.rigidity_image_names(maps)}
    with show_progress("elastix", progress) as report:
        found = _core.elastix(stays.native, moves.native, maps, start, rigidities, report)
    warped = restore_kind(_transformix(moves.images[0], found, False), moves.given[0])
    return ElastixResult(warped, found, stays.images[0], moves.images[0])
