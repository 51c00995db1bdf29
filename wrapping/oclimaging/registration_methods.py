# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""Methods of OclRegistrationMethod. They take and give Python's own types."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from .arrays import as_points
from .parameter_map import OclParameterMap, Path, Stage, all_to_native, from_native
from .transform_chain import OclTransformChain


def SetParameterMaps(self: Any, maps: Stage | Iterable[Stage]) -> None:
    """A parameter file or a dictionary for each stage."""
    self._SetParameterMaps(all_to_native(maps))


def GetParameterMaps(self: Any) -> list[OclParameterMap]:
    return [from_native(entries) for entries in self._GetParameterMaps()]


def GetTransformParameterMaps(self: Any) -> list[OclParameterMap]:
    """The result, for `itk.OclTransformChain`: the maps of the initial transform, and then one for each stage."""
    return [from_native(entries) for entries in self._GetTransformParameterMaps()]


def SetInitialTransformChain(self: Any, chain: OclTransformChain | Path | Iterable[Stage] | None) -> None:
    """An earlier elastix result, in place of an initial transform."""
    if chain is not None and not isinstance(chain, OclTransformChain):
        chain = OclTransformChain(chain)
    self._SetInitialTransformChain(chain and chain.native)


def GetInitialTransformChain(self: Any) -> OclTransformChain | None:
    return OclTransformChain.from_native(self._GetInitialTransformChain()) if self._HasInitialTransformChain() else None


def SetCorrespondingPoints(self: Any, fixed_points: Any, moving_points: Any) -> None:
    """Physical points in ITK's order of axes, one in each row."""
    dimension = self.GetOutput().GetImageDimension()
    self._SetCorrespondingPoints(as_points(fixed_points, dimension), as_points(moving_points, dimension))


def GetCorrespondingPoints(self: Any) -> tuple[Any, Any]:
    """The fixed and the moving points, as arrays with a point in each row."""
    dimension = self.GetOutput().GetImageDimension()
    fixed, moving = (np.reshape(self._GetCorrespondingCoordinates(side), (-1, dimension)) for side in (True, False))
    return fixed, moving
