# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""Arrays in place of images and of points."""

from collections.abc import Callable
from typing import Any, TypeVar

import itk
import numpy as np
from itk.support.helpers import accept_array_like_xarray_torch

Function = TypeVar("Function", bound=Callable[..., Any])


def accept_arrays(function: Function) -> Function:
    """ITK's decorator, with the types that ITK leaves out."""
    decorated: Function = accept_array_like_xarray_torch(function)
    return decorated


def as_points(points: Any, dimension: int) -> list[Any]:
    rows = np.asarray(points, dtype=np.float64)
    if rows.size and rows.shape[1:] != (dimension,):
        raise ValueError(f"The points have the shape {rows.shape}. Give a row of {dimension} numbers for each.")
    return [itk.Point[itk.D, dimension](row) for row in rows.tolist()]
