# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""The images of other libraries, none of which is imported until one of its images is asked for."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ._image import Image

_RAS_TO_LPS = np.array([-1, -1, 1])
_MILLIMETRES_IN_UNIT = {"meter": 1000, "micron": 0.001}
_SECONDS_IN_UNIT = {"msec": 1e-3, "usec": 1e-6}


def _from_itk(image: Any) -> Image:
    import itk

    if not hasattr(image, "GetBufferedRegion"):
        raise TypeError(f"an {type(image).__name__} is not an image; give an itk.Image, such as a filter's output")
    pixels = itk.array_from_image(image)  # ITK frees the pixels of a view when the image's filter runs again.
    if pixels is None:
        raise ValueError("the itk.Image has no pixels; call Update() on its filter first")
    origin = image.TransformIndexToPhysicalPoint(image.GetBufferedRegion().GetIndex())
    direction = itk.array_from_matrix(image.GetDirection())
    return Image(pixels, tuple(image.GetSpacing()), tuple(origin), direction, pixels.ndim > len(direction))


def _to_itk(image: Image, _original: Any) -> Any:
    import itk

    result = itk.image_from_array(np.asarray(image), is_vector=image.channels > 1)
    result.SetSpacing(image.grid.spacing)
    result.SetOrigin(image.grid.origin)
    result.SetDirection(itk.matrix_from_array(np.array(image.grid.direction)))
    return result


def _from_simpleitk(image: Any) -> Image:
    import SimpleITK

    pixels = SimpleITK.GetArrayFromImage(image)  # A view would not keep its image alive.
    return Image(
        pixels, image.GetSpacing(), image.GetOrigin(), image.GetDirection(), pixels.ndim > image.GetDimension()
    )


def _to_simpleitk(image: Image, _original: Any) -> Any:
    import SimpleITK

    result = SimpleITK.GetImageFromArray(np.asarray(image), isVector=image.channels > 1)
    result.SetSpacing(image.grid.spacing)
    result.SetOrigin(image.grid.origin)
    result.SetDirection(np.ravel(image.grid.direction).tolist())
    return result


def _reverse_axes(pixels: Any, dimension: int) -> Any:
    """Turns an array that starts with x into one that ends with it, or back. Channels stay last."""
    return np.transpose(pixels, [*reversed(range(dimension)), *range(dimension, pixels.ndim)])


def _from_ants(image: Any) -> Image:
    pixels = _reverse_axes(image.numpy(), image.dimension)
    return Image(pixels, image.spacing, image.origin, image.direction, pixels.ndim > image.dimension)


def _to_ants(image: Image, _original: Any) -> Any:
    import ants

    grid = image.grid
    pixels = np.asarray(image, None if image.dtype.name in ("uint8", "uint32", "float64") else np.float32)
    return ants.from_numpy(
        _reverse_axes(pixels, grid.dimension), grid.origin, grid.spacing, np.array(grid.direction), image.channels > 1
    )


def _nifti_units(image: Any) -> tuple[float, float]:
    """The millimetres and seconds in a unit of the image. ITK reads files in these too."""
    space, time = image.header.get_xyzt_units() if hasattr(image.header, "get_xyzt_units") else ("mm", "sec")
    return _MILLIMETRES_IN_UNIT.get(space, 1), _SECONDS_IN_UNIT.get(time, 1)


def is_single_frame(image: Any) -> bool:
    """Whether it is an image of nibabel with a fourth axis of one frame. As in ITK, that axis is dropped."""
    return "nibabel" in packages_of(image) and image.shape[3:] == (1,)


def _from_nibabel(image: Any) -> Image:
    pixels = np.asanyarray(image.dataobj)
    if pixels.shape[3:] == (1,):
        pixels = pixels[..., 0]
    dimension = min(pixels.ndim, 4)
    if pixels.ndim == 5:
        # NIfTI has vectors on the fifth axis, whatever the dimension.
        while dimension > 2 and pixels.shape[dimension - 1] == 1:
            dimension -= 1
        pixels = pixels.reshape(*pixels.shape[:dimension], -1)
        if image.header.get_intent()[0] == "displacement vector":
            pixels = pixels * _RAS_TO_LPS[: pixels.shape[-1]].astype(pixels.dtype)
    millimetres, seconds = _nifti_units(image)
    affine = image.header.get_best_affine() if image.affine is None else image.affine
    in_lps = _RAS_TO_LPS[:, None] * affine[:3] * millimetres
    space = slice(min(dimension, 3))
    spacing, origin, direction = np.ones(dimension), np.zeros(dimension), np.eye(dimension)
    spacing[space], origin[space] = np.linalg.norm(in_lps[:, space], axis=0), in_lps[space, 3]
    # A single slice has only its plane, as in ITK, and so no direction if it stands on edge.
    axes = in_lps[space, space]
    if dimension > 2 or abs(np.linalg.det(axes)) > 1e-6 * spacing.prod():
        direction[space, space] = axes / np.linalg.norm(axes, axis=0)
    if dimension == 4:
        spacing[3] = image.header.get_zooms()[3] * seconds or 1
    return Image(_reverse_axes(pixels, dimension), spacing, origin, direction, pixels.ndim > dimension)


def _to_nibabel(image: Image, original: Any) -> Any:
    import nibabel

    grid = image.grid
    pixels = _reverse_axes(np.asarray(image), grid.dimension)
    if image.channels > 1:
        pixels = pixels.reshape(*grid.size, *[1] * (4 - grid.dimension), -1)
    space = slice(min(grid.dimension, 3))
    affine = np.eye(4)
    affine[space, space] = np.multiply(grid.direction, grid.spacing)[space, space]
    affine[space, 3] = grid.origin[space]
    affine[:3] *= _RAS_TO_LPS[:, None]
    is_placed_slice = original is not None and original.ndim == 2 and original.affine is not None
    if is_placed_slice and grid.matches(_from_nibabel(original).grid):
        # A 2D grid cannot say where the slice lies in space.
        affine[:3] = original.affine[:3] * _nifti_units(original)[0]

    kind = nibabel.Nifti2Image if isinstance(original, nibabel.Nifti2Image) else nibabel.Nifti1Image
    result = kind(pixels, affine, dtype=pixels.dtype)
    result.header.set_xyzt_units("mm", "sec")
    if image.channels > 1:
        result.header.set_intent("vector")
    if grid.dimension == 4:
        result.header["pixdim"][4] = grid.spacing[3]
    return result


class Library(NamedTuple):
    to_image: Callable[[Any], Image]
    from_image: Callable[[Image, Any], Any]


LIBRARIES = {
    "ants": Library(_from_ants, _to_ants),
    "itk": Library(_from_itk, _to_itk),
    "nibabel": Library(_from_nibabel, _to_nibabel),
    "numpy": Library(Image, lambda image, _original: np.require(image, requirements=["W"])),
    "SimpleITK": Library(_from_simpleitk, _to_simpleitk),
}


def packages_of(value: object) -> list[str]:
    """The packages that define the class of an object and its bases."""
    return [base.__module__.partition(".")[0] for base in type(value).__mro__]


def library_of(value: object) -> Library | None:
    return next((LIBRARIES[name] for name in packages_of(value) if name in LIBRARIES), None)
