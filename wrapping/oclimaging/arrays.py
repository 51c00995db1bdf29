# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""ITK's decorator for functions that take arrays in place of images, with the types that ITK leaves out."""

from collections.abc import Callable
from typing import Any, TypeVar

from itk.support.helpers import accept_array_like_xarray_torch

Function = TypeVar("Function", bound=Callable[..., Any])


def accept_arrays(function: Function) -> Function:
    decorated: Function = accept_array_like_xarray_torch(function)
    return decorated
