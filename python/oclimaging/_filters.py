# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""The filters around a registration. Each gives the result of the ITK filter that its description names."""

import math
import warnings
from collections.abc import Callable
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from . import _core
from ._grid import counts_per_axis
from ._image import Image, pixel_type_of
from ._kinds import ImageLike, read, restore_kind

_MOST_BINS = 2**16
_MOST_PIXELS_IN_WINDOW = 2**24


def _open(given: ImageLike) -> Image:
    image = read(given)
    if image.channels > 1:
        raise ValueError(f"this filter takes one channel, and the image has {image.channels}; filter each by itself")
    return image


def _open_labels(given: ImageLike) -> Image:
    image = _open(given)
    if image.dtype.kind != "f":
        return image
    # ANTsPy and nibabel give labels as floats.
    largest = np.abs(image[...]).max()
    if not largest < 2**63 or (image[...] % 1).any():
        raise ValueError("this filter takes labels, and the image has values that are no integers; threshold it first")
    whole: Image = formula("a", image, pixel_type="int32" if largest < 2**31 else "int64")
    return whole


def _summarize(image: Image) -> tuple[float, float, float, float]:
    """The least and the greatest value, the mean and the variance."""
    figures = _core.summarize(image._native)
    if not math.isfinite(figures[2]):
        raise ValueError('the image holds NaN or infinity; remove them, as formula("isfinite(a) ? a : 0", image) does')
    return figures


def _bounds_for(image: Image, lower: float, upper: float) -> dict[str, Any]:
    """ITK holds bounds as pixels, so 0.3 includes the float nearest to it."""
    if not lower <= upper:
        raise ValueError(f"lower is {lower} and upper is {upper}; give a lower bound that is not above the upper")
    with np.errstate(over="ignore"):
        bounds = np.array([lower, upper], np.float32 if image.dtype == np.float32 else float).tolist()
    return {"lower": bounds[0], "upper": bounds[1]}


def _run(run: Callable[..., _core.Image], image: Image, original: ImageLike, *arguments: Any) -> ImageLike:
    return restore_kind(Image._of(run(image._native, image.is_on_device, *arguments)), original)


def _real_type(image: Image) -> str:
    return "float64" if image.dtype == np.float64 else "float32"


def _radius_of(image: Image, radius: ArrayLike) -> tuple[int, ...]:
    radii = counts_per_axis("radius", radius, image.grid.dimension, 0)
    if math.prod(2 * reach + 1 for reach in radii) > _MOST_PIXELS_IN_WINDOW:
        raise ValueError(f"radius is {radius!r}; give one whose box has at most {_MOST_PIXELS_IN_WINDOW} pixels")
    return radii


def formula(expression: str, *images: ImageLike, pixel_type: DTypeLike | None = None, **constants: float) -> ImageLike:
    """Evaluates an expression of OpenCL C at each pixel: `formula("a > least ? b : 0", x, y, least=3)`.

    The pixels of the images are a, b, c and so on, in their own types. The result has the type of a by default.
    """
    if not images:
        raise ValueError("a formula needs an image; give at least one")
    first, *others = map(_open, images)
    for other in others:
        if not other.grid.matches(first.grid):
            raise ValueError(f"the images lie on {first.grid} and {other.grid}; resample one onto the other")
    result_type = (first.dtype if pixel_type is None else pixel_type_of(pixel_type)).name
    natives = [other._native for other in others]
    return _run(_core.formula, first, images[0], natives, expression, constants, result_type)


def binary_threshold(image: ImageLike, lower: float = -math.inf, upper: float = math.inf) -> ImageLike:
    """Gives 1 from `lower` to `upper`, both included, and 0 elsewhere: BinaryThresholdImageFilter."""
    opened = _open(image)
    result = formula("a >= lower && a <= upper", opened, pixel_type="uint8", **_bounds_for(opened, lower, upper))
    return restore_kind(result, image)


def clamp(image: ImageLike, lower: float = -math.inf, upper: float = math.inf) -> ImageLike:
    """Limits the pixels to a range: ClampImageFilter."""
    opened = _open(image)
    bounds = _bounds_for(opened, lower, upper)
    if opened.dtype.kind != "f" and (lower > np.iinfo(opened.dtype).max or upper < np.iinfo(opened.dtype).min):
        raise ValueError(f"{opened.dtype} has no value from {lower} to {upper}; convert the image first")
    return restore_kind(formula("a < lower ? (Output)lower : a > upper ? (Output)upper : a", opened, **bounds), image)


def rescale_intensity(image: ImageLike, minimum: float = 0, maximum: float = 1) -> ImageLike:
    """Maps the range of the pixels linearly to another, as floats: RescaleIntensityImageFilter."""
    opened = _open(image)
    least, greatest, _, _ = _summarize(opened)
    scale = (maximum - minimum) / (greatest - least) if greatest > least else 0
    constants = {"least": least, "scale": scale, "minimum": minimum}
    result = formula("(a - least) * scale + minimum", opened, pixel_type=_real_type(opened), **constants)
    return restore_kind(result, image)


def normalize(image: ImageLike) -> ImageLike:
    """Gives the pixels a mean of 0 and a variance of 1, as floats: NormalizeImageFilter."""
    opened = _open(image)
    _, _, average, variance = _summarize(opened)
    scale = variance**-0.5 if variance > 0 else 0
    result = formula("(a - average) * scale", opened, pixel_type=_real_type(opened), average=average, scale=scale)
    return restore_kind(result, image)


def _count(name: str, value: int, least: int, most: int) -> int:
    if not least <= value <= most or value % 1:
        raise ValueError(f"{name} is {value}; give a whole number from {least} to {most}")
    return int(value)


def _as_real(image: Image) -> Image:
    real: Image = image if image.dtype.kind == "f" else formula("a", image, pixel_type="float32")
    return real


def otsu_threshold(image: ImageLike, *, bins: int = 256) -> float:
    """Finds the value that best divides the pixels into those up to it and those above: OtsuThresholdImageFilter."""
    opened = _open(image)
    least, greatest, _, _ = _summarize(opened)
    bins = _count("bins", bins, 2, _MOST_BINS)
    if least == greatest:
        return least
    # ITK widens the last bin by a hundredth, so that it holds the greatest value.
    return _core.otsu_threshold(opened._native, bins, least, greatest + (greatest - least) / bins / 100)


def match_histogram(
    image: ImageLike, reference: ImageLike, *, bins: int = 256, match_points: int = 1, threshold_at_mean: bool = True
) -> ImageLike:
    """Gives an image the quantiles of another, as floats: HistogramMatchingImageFilter.

    With `threshold_at_mean`, the quantiles leave out the background, which is what is below the mean.
    """
    shares = np.linspace(0, 1, _count("match_points", match_points, 0, _MOST_BINS) + 2)[1:-1].tolist()

    def find_landmarks(opened: Image) -> list[float]:
        least, greatest, average, _ = _summarize(opened)
        lower = average if threshold_at_mean else least
        quantiles = _core.quantiles(opened._native, _count("bins", bins, 1, _MOST_BINS), least, lower, greatest, shares)
        return [least, lower, *quantiles, greatest]

    opened = _as_real(_open(image))
    return _run(_core.map_piecewise, opened, image, find_landmarks(opened), find_landmarks(_open(reference)))


def diffuse(
    image: ImageLike, *, iterations: int = 5, conductance: float = 3, time_step: float | None = None
) -> ImageLike:
    """Smooths an image but keeps its edges, as floats: GradientAnisotropicDiffusionImageFilter.

    `time_step` is by default the largest that ITK takes for stable.
    """
    opened = _as_real(_open(image))
    step = min(opened.grid.spacing) / 2 ** (opened.ndim + 1) if time_step is None else time_step
    if not (0 < step < math.inf and 0 < conductance < math.inf):
        raise ValueError(f"time_step is {step} and conductance is {conductance}; give finite numbers above 0")
    return _run(_core.diffuse, opened, image, _count("iterations", iterations, 1, 10**6), step, conductance)


def mean(image: ImageLike, radius: ArrayLike = 1) -> ImageLike:
    """Averages a box around each pixel: MeanImageFilter."""
    opened = _open(image)
    return _run(_core.mean, opened, image, _radius_of(opened, radius))


def median(image: ImageLike, radius: ArrayLike = 1) -> ImageLike:
    """Takes the median of a box around each pixel: MedianImageFilter."""
    opened = _open(image)
    return _run(_core.median, opened, image, _radius_of(opened, radius))


def correlate(image: ImageLike, weights: ArrayLike) -> ImageLike:
    """Sums the weighted neighbours of each pixel, as floats: NeighborhoodOperatorImageFilter.

    `weights` is an array of odd sizes, whose last axis is x.
    """
    opened, kernel = _open(image), np.asarray(weights, float)
    if kernel.ndim != opened.ndim or not all(size % 2 for size in kernel.shape):
        raise ValueError(f"the weights have the shape {kernel.shape}; give {opened.ndim} axes of odd sizes")
    radius = [size // 2 for size in reversed(kernel.shape)]
    return _run(_core.correlate, opened, image, radius, kernel.ravel().tolist(), _real_type(opened))


def gradient_magnitude(image: ImageLike) -> ImageLike:
    """Gives the length of the gradient in physical units, as floats: GradientMagnitudeImageFilter."""
    opened = _open(image)
    return _run(_core.gradient_magnitude, opened, image, _real_type(opened))


def _run_morphology(image: ImageLike, dilates: bool, radius: ArrayLike, shape: str) -> ImageLike:
    if shape not in ("ball", "box"):
        raise ValueError(f'shape is "{shape}"; use ball or box')
    opened = _open(image)
    radii = _radius_of(opened, radius)
    offsets = np.meshgrid(*(np.arange(-reach, reach + 1) / (reach + 0.5) for reach in radii[::-1]), indexing="ij")
    is_inside = (np.square(offsets).sum(axis=0) <= 1) | (shape == "box")
    return _run(_core.morphology, opened, image, dilates, radii, is_inside.ravel().tolist())


def dilate(image: ImageLike, radius: ArrayLike = 1, *, shape: Literal["ball", "box"] = "ball") -> ImageLike:
    """Takes the greatest value around each pixel, which also grows a mask: GrayscaleDilateImageFilter."""
    return _run_morphology(image, True, radius, shape)


def erode(image: ImageLike, radius: ArrayLike = 1, *, shape: Literal["ball", "box"] = "ball") -> ImageLike:
    """Takes the least value around each pixel, which also shrinks a mask: GrayscaleErodeImageFilter."""
    return _run_morphology(image, False, radius, shape)


def connected_components(image: ImageLike, *, fully_connected: bool = False) -> ImageLike:
    """Numbers the connected parts of what is not 0: ConnectedComponentImageFilter."""
    return _run(_core.connected_components, _open_labels(image), image, fully_connected)


def relabel(image: ImageLike, *, minimum_size: int = 0) -> ImageLike:
    """Numbers the labels from the largest on, and drops those with fewer pixels: RelabelComponentImageFilter."""
    return _run(_core.relabel, _open_labels(image), image, _count("minimum_size", minimum_size, 0, 2**63))


def distance_map(image: ImageLike) -> ImageLike:
    """Gives the physical distance to the edge of what is not 0, negative inside: SignedMaurerDistanceMapImageFilter."""
    return _run(_core.distance_map, _open(image), image)


def fill_holes(image: ImageLike, *, foreground: int = 1, fully_connected: bool = False) -> ImageLike:
    """Fills what the foreground encloses: BinaryFillholeImageFilter."""
    opened = _open_labels(image)
    if not np.iinfo(opened.dtype).min <= foreground <= np.iinfo(opened.dtype).max:
        raise ValueError(f"foreground is {foreground}; give a value that {opened.dtype} holds")
    greatest = _summarize(opened)[1]
    if greatest not in (0, foreground) and not _summarize(formula("a == wanted", opened, wanted=foreground))[1]:
        warnings.warn(f"no pixel is {foreground}, so nothing is filled; try foreground={greatest:.0f}", stacklevel=2)
    filled = Image._of(_core.fill_holes(opened._native, foreground, fully_connected))
    return restore_kind(Image._of(filled._native.to_device()) if opened.is_on_device else filled, image)
