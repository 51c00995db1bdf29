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
from ._kinds import ImageLike, PathLike, as_list, is_path, read, restore_kind, warn_if_geometry_is_lost
from ._libraries import is_single_frame
from ._progress import show_progress
from ._registration import Side, draw_report, encode_png
from ._transform import ElastixStep, ParameterMap, Transform

Parameters: TypeAlias = PathLike | Mapping[str, Any]


def default_parameters(kind: str) -> ParameterMap:
    """The parameters for a "translation", "rigid", "affine" or "bspline" stage, as a dictionary to change."""
    return _core.default_parameter_map(kind)


def _to_text(value: Any) -> str:
    return str(value).lower() if isinstance(value, bool | np.bool_) else str(value)


def _to_map(given: Parameters) -> ParameterMap:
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
    initial: PathLike | ElastixResult | None = None,
    progress: bool | None = None,
) -> ElastixResult:
    """Registers as `elastix-ocl` does, with a stage for each parameter file or dictionary.

    The images and masks may be lists, for several metrics. `initial` is a transform file of elastix, or an earlier
    result. A dictionary's values are numbers, booleans or strings, or lists of these.
    """
    maps = [_to_map(given) for given in as_list(parameters)]
    stays = Side("fixed", fixed, fixed_mask, fixed_points)
    moves = Side("moving", moving, moving_mask, moving_points)
    if any(image.channels > 1 for image in stays.images + moves.images):
        raise ValueError("elastix takes images of one channel; give their luminance, or a list with a metric for each")
    if any(map(_moves_frames, maps)) and any(map(is_single_frame, stays.given + moves.given)):
        raise ValueError("an image is one frame; give a series of several or, if its slices are the frames, a 3D image")
    if isinstance(initial, ElastixResult):
        start = initial.transform_parameters
    elif initial is None:
        start = []
    elif is_path(initial) and (not Path(initial).exists() or _core.is_elastix_file(Path(initial))):
        start = _core.read_transform_maps(Path(initial))
    else:
        raise (ValueError if is_path(initial) else TypeError)(
            "initial is neither a transform file of elastix nor an ElastixResult; give one of those, "
            "or resample the moving image with that transform first"
        )
    rigidities = {name: read(name)._native for name in _core.rigidity_image_names(maps)}
    with show_progress("elastix", progress) as report:
        found = _core.elastix(stays.native, moves.native, maps, start, rigidities, report)
    warped = restore_kind(_transformix(moves.images[0], found, False), moves.given[0])
    return ElastixResult(warped, found, stays.images[0], moves.images[0])
