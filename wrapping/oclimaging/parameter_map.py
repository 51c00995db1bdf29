# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""elastix's parameter maps as dictionaries."""

import numbers
import os
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from itk import itkOclRegistrationMethodPython as native

Path = str | os.PathLike[str]
Stage = Path | Mapping[str, Any]


class OclParameterMap(dict[str, Any]):
    """The entries of one parameter file or transform file.

    Values that come from the library are tuples of strings. Yours may be strings, numbers, bools, or lists of them.
    """

    @staticmethod
    def Read(file: Path) -> "OclParameterMap":
        """Reads TOML if the name ends in .toml, and elastix's text syntax otherwise."""
        return from_native(to_native(file))

    def Write(self, file: Path) -> None:
        """The extension chooses the syntax, as in `Read`."""
        to_native(self).Write(os.fspath(file))

    def copy(self) -> "OclParameterMap":
        return OclParameterMap(self)

    def __or__(self, changes: Mapping[str, Any]) -> "OclParameterMap":  # type: ignore[override]
        return OclParameterMap({**self, **changes})


def OclDefaultParameterMap(kind: str, number_of_resolutions: int = 4) -> OclParameterMap:
    """The settings for a "translation", "rigid", "affine" or "bspline" stage that suit most pairs of images."""
    return from_native(native.itkOclDefaultParameterMap(kind, number_of_resolutions))


def from_native(entries: Any) -> OclParameterMap:
    return OclParameterMap((key, entries.GetValues(key)) for key in entries.GetKeys())


def to_native(stage: Stage) -> Any:
    if isinstance(stage, str | os.PathLike):
        return native.itkOclParameterMap.Read(os.fspath(stage))
    if not hasattr(stage, "items"):
        raise TypeError(f"A stage is a {type(stage).__name__}. Give the name of a parameter file, or a dictionary.")
    entries = native.itkOclParameterMap()
    for key, values in stage.items():
        is_list = isinstance(values, Iterable) and not isinstance(values, str | bytes | Mapping)
        entries.Set(str(key), [_as_text(key, value) for value in (values if is_list else [values])])
    return entries


def all_to_native(stages: Stage | Iterable[Stage]) -> list[Any]:
    """Takes one stage, or several."""
    if isinstance(stages, str | os.PathLike) or hasattr(stages, "items") or not isinstance(stages, Iterable):
        return [to_native(stages)]  # type: ignore[arg-type]
    return [to_native(stage) for stage in stages]


def _as_text(key: str, value: object) -> str:
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    if isinstance(value, str | numbers.Real | os.PathLike):
        return str(value)
    raise TypeError(f"{key} has the value {value!r}. Use a string, a number, a bool, or a flat list of them.")
