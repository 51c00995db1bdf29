# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""Methods of OclDenseRegistrationMethod."""

from typing import Any

from .arrays import as_points


def SetLandmarks(self: Any, fixed_points: Any, moving_points: Any) -> None:
    """Physical points in ITK's order of axes, one in each row."""
    dimension = self.GetOutput().GetImageDimension()
    self._SetLandmarks(as_points(fixed_points, dimension), as_points(moving_points, dimension))
