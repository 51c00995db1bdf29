# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""Methods of every filter. They know that a port declared as an Image may hold an OclImage."""

from typing import Any

import itk


def GetInput(self: Any, *index: int) -> Any:
    return _as_true_class(super(type(self), self).GetInput(*index))


def GetOutput(self: Any, *index: int) -> Any:
    return _as_true_class(super(type(self), self).GetOutput(*index))


def SetResidentOutput(self: Any, is_resident: bool) -> None:
    # Python has no class whose methods would download such an image.
    if is_resident and self.GetOutput().GetNameOfClass() == "VectorImage":
        raise RuntimeError("ResidentOutput cannot be changed for this type of output. Use an Image as the output.")
    super(type(self), self).SetResidentOutput(is_resident)


def __internal_call__(self: Any) -> Any:
    """Updates the filter for its snake-case function, and returns the output, or a tuple of them."""
    if self.GetResidentOutput():
        self.GetOutput().UpdateOnDevice()
    else:
        self.UpdateLargestPossibleRegion()
    outputs = tuple(self.GetOutput(index) for index in range(self.GetNumberOfIndexedOutputs()))
    return outputs[0] if len(outputs) == 1 else outputs


def _as_true_class(data: Any) -> Any:
    # Image's own GetPixel() would read a buffer that is not there.
    if data is not None and data.GetNameOfClass() == "OclImage":
        return itk.OclImage[itk.template(data)[1]].cast(data)
    return data
