# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""The result of an elastix registration."""

import os
import pathlib
import warnings
from collections.abc import Iterable
from typing import Any

import itk
from itk import itkOclRegistrationMethodPython as native

from .parameter_map import OclParameterMap, Path, Stage, all_to_native, from_native


class OclTransformChain:
    """elastix's transform maps, and the ITK transform that they describe.

    It is made from the last transform file, which names the earlier ones, or from the maps in the order of the stages.
    """

    def __init__(self, source: Path | Iterable[Stage]) -> None:
        self.native = native.itkOclTransformChain(
            os.fspath(source) if isinstance(source, str | os.PathLike) else all_to_native(source)
        )
        for warning in self.native.GetWarnings():
            warnings.warn(warning, stacklevel=2)

    @classmethod
    def from_native(cls, chain: Any) -> "OclTransformChain":
        wrapped = cls.__new__(cls)
        wrapped.native = chain
        return wrapped

    def __reduce__(self) -> tuple[type, tuple[list[OclParameterMap]]]:
        return OclTransformChain, (self.GetMaps(),)

    def GetMaps(self) -> list[OclParameterMap]:
        return [from_native(entries) for entries in self.native.GetMaps()]

    def GetTransform(self) -> Any:
        """A CompositeTransform, from points of the fixed image to points of the moving image."""
        return itk.CompositeTransform[itk.D, self.native.GetDimension()].cast(self.native.MakeComposite())

    def ResampleImage(self, moving_image: Any) -> Any:
        """The scalar image on the fixed image's grid, as transformix makes it, but in its own pixel type."""
        moving = itk.output(moving_image)
        if not isinstance(moving, itk.ImageBase):
            raise TypeError(f"moving_image is a {type(moving).__name__}. Give an image, as from itk.imread().")
        method = itk.OclRegistrationMethod[moving.__class__, moving.__class__].New(moving_image=moving)
        method._UpdateInputs()
        return moving.__class__.cast(method._ResampleThrough(self.native))

    def UsesDirectionCosines(self) -> bool:
        """If not, the transform is meant for copies of both images whose direction is the identity."""
        return bool(self.native.UsesDirectionCosines())

    def Write(self, folder: Path) -> pathlib.Path:
        """Writes TransformParameters.0.txt and so on, for transformix. Returns the last file."""
        os.makedirs(folder, exist_ok=True)
        last = pathlib.Path(self.native.Write(os.fspath(folder)))
        following = last.with_name(f"TransformParameters.{len(self.native.GetMaps())}{last.suffix}")
        if following.exists():
            warnings.warn(f"{following} is left from an earlier result. This one ends with {last.name}.", stacklevel=2)
        return last
