# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""The snake-case function of OclRegistrationMethod."""

import os
from collections.abc import Iterable
from typing import Any

import itk
import numpy as np

from .arrays import accept_arrays
from .parameter_map import Path, Stage
from .transform_chain import OclTransformChain


def ocl_registration_method(
    fixed_image: Any,
    moving_image: Any,
    parameter_maps: Stage | Iterable[Stage] | None = None,
    *,
    fixed_mask: Any = None,
    moving_mask: Any = None,
    initial_transform: Any = None,
    initial_transform_chain: OclTransformChain | Path | Iterable[Stage] | None = None,
    corresponding_points: tuple[Any, Any] | None = None,
    output_directory: Path | None = None,
) -> tuple[Any, Any]:
    """Registers the moving image to the fixed one on an OpenCL device, as elastix would.

    Args:
        fixed_image, moving_image: Scalar images or arrays, both 2D or both 3D.
        parameter_maps: A parameter file or a dictionary for each stage. Default: translation, affine and B-spline.
        fixed_mask, moving_mask: Set wherever they are not 0. An array lies on its image's grid.
        initial_transform: An ITK transform to start from.
        initial_transform_chain: An earlier elastix result to start from, such as its last transform file.
        corresponding_points: The fixed and the moving physical points, for the metric that needs them.
        output_directory: Where to write TransformParameters.0.txt and so on, for transformix.

    Returns:
        The moving image on the fixed image's grid, as an array if arrays were given, and the CompositeTransform from
        fixed points to moving points.
    """

    @accept_arrays
    def register(fixed: Any, moving: Any) -> tuple[Any, Any]:
        fixed, moving = itk.output(fixed), itk.output(moving)
        method = _make_method(fixed, moving)
        method.SetParameterMaps(() if parameter_maps is None else parameter_maps)
        method.SetFixedMask(_as_mask(fixed_mask, fixed, "fixed_mask"))
        method.SetMovingMask(_as_mask(moving_mask, moving, "moving_mask"))
        method.SetInitialTransform(_as_start(initial_transform, fixed, output_directory is not None))
        method.SetInitialTransformChain(initial_transform_chain)
        if corresponding_points is not None:
            if len(corresponding_points) != 2:
                raise ValueError("corresponding_points must be a pair: the fixed points, and the moving points.")
            method.SetCorrespondingPoints(*corresponding_points)
        if output_directory is not None:
            # A folder that cannot be made should not cost a registration.
            os.makedirs(output_directory, exist_ok=True)
        method.Update()
        if output_directory is not None:
            _write_transform(method, output_directory)
        return method.GetOutput(), method.GetModifiableTransform()

    return register(_in_native_layout(fixed_image), _in_native_layout(moving_image))


def _in_native_layout(image: Any) -> Any:
    if not isinstance(image, np.ndarray):
        return image
    # ITK would view a Fortran-ordered array with its axes reversed, and so differently from its partner.
    return np.ascontiguousarray(image, np.uint8 if image.dtype == bool else image.dtype.newbyteorder("="))


def _as_start(transform: Any, fixed: Any, is_written: bool) -> Any:
    # itk.transformread() gives a list.
    if isinstance(transform, list) and len(transform) == 1:
        transform = transform[0]
    if transform is None:
        return None
    dimension = fixed.GetImageDimension()
    if not isinstance(transform, itk.Transform[itk.D, dimension, dimension]):
        raise TypeError(
            f"initial_transform is a {type(transform).__name__}. Give one {dimension}D ITK transform in double, "
            "or an elastix result as initial_transform_chain."
        )
    if is_written and not transform.IsLinear():
        raise ValueError(
            "elastix's files cannot hold an initial_transform that is not linear. Leave out output_directory, or give "
            "the earlier result as initial_transform_chain."
        )
    return transform


def _write_transform(method: Any, folder: Path) -> None:
    try:
        OclTransformChain(method.GetTransformParameterMaps()).Write(folder)
    except (OSError, RuntimeError) as error:
        # As dictionaries, so that the error can still be pickled.
        vars(error)["transform_maps"] = method.GetTransformParameterMaps()
        error.add_note("The result is not lost: give this error's transform_maps to itk.OclTransformChain.")
        raise


def _make_method(fixed: Any, moving: Any) -> Any:
    for name, image in ("fixed_image", fixed), ("moving_image", moving):
        if not isinstance(image, itk.ImageBase):
            raise TypeError(f"{name} is a {type(image).__name__}. Give an image, as from itk.imread(), or an array.")
    if fixed.GetImageDimension() != moving.GetImageDimension():
        raise ValueError(
            f"The fixed image is {fixed.GetImageDimension()}D and the moving image is {moving.GetImageDimension()}D. "
            "Give two 2D images or two 3D images."
        )
    return itk.OclRegistrationMethod[fixed.__class__, moving.__class__].New(fixed_image=fixed, moving_image=moving)


def _as_mask(mask: Any, image: Any, name: str) -> Any:
    """An image of bytes, or None."""
    if isinstance(mask, str | os.PathLike):
        raise TypeError(f"{name} is a file's name. Give an image, as from itk.imread(), or an array.")
    mask = itk.output(mask)
    if mask is None or isinstance(mask, itk.Image[itk.UC, image.GetImageDimension()]):
        return mask
    grid = mask if isinstance(mask, itk.ImageBase) else image
    is_set = np.ascontiguousarray(np.asarray(mask) != 0, dtype=np.uint8)
    shape = tuple(itk.size(grid))[::-1]
    if is_set.shape != shape or is_set.ndim != image.GetImageDimension():
        raise ValueError(
            f"{name} has the shape {is_set.shape}. Give an array of its image's shape, {tuple(itk.size(image))[::-1]}, "
            f"or a scalar {image.GetImageDimension()}D image."
        )
    converted = itk.image_from_array(is_set)
    converted.CopyInformation(grid)
    converted.SetRegions(grid.GetLargestPossibleRegion())
    return converted
