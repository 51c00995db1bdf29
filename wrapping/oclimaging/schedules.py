# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""Turns nested sequences into the schedules of the Generic pyramid."""

from typing import Any

import itk
import numpy as np


def as_factors(schedule: Any) -> Any:
    if isinstance(schedule, itk.Array2D[itk.UI]):
        return schedule
    table = _as_table(schedule)
    if (table < 1).any() or (table % 1 != 0).any():
        raise ValueError(f"The shrink factors are {table.tolist()}. Use whole numbers from 1.")
    return _as_array2d(table.astype(np.uint32), itk.UI)


def as_sigmas(schedule: Any) -> Any:
    return schedule if isinstance(schedule, itk.Array2D[itk.D]) else _as_array2d(_as_table(schedule), itk.D)


def _as_table(schedule: Any) -> Any:
    table = np.asarray(schedule, dtype=np.float64)
    if table.ndim != 2:
        raise ValueError(
            f"The schedule has the shape {table.shape}. Give a row for each level, a column for each axis."
        )
    return table


def _as_array2d(table: Any, element: Any) -> Any:
    array = itk.Array2D[element](*table.shape)
    for (level, axis), value in np.ndenumerate(table):
        array.SetElement(level, axis, value.item())
    return array
