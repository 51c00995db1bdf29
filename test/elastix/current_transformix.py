# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""Applies each transform file on the command line with PyPI's itk-elastix.

The inputs are moving.mha and points.txt beside it. The outputs go to real/ there.
"""

import sys
from pathlib import Path

import itk  # type: ignore[import-not-found]


def apply(transform_file: Path) -> None:
    folder = transform_file.parent
    output = folder / "real"
    output.mkdir()
    moving = itk.imread(str(folder / "moving.mha"))
    # One run gives either points or the whole field.
    for maps_points in (True, False):
        transformix = itk.TransformixFilter.New(moving)
        transformix.SetTransformParameterFileName(str(transform_file))
        transformix.SetOutputDirectory(str(output))
        transformix.SetLogToFile(True)
        if maps_points:
            transformix.SetFixedPointSetFileName(str(folder / "points.txt"))
        else:
            transformix.ComputeDeformationFieldOn()
            transformix.ComputeSpatialJacobianOn()
            transformix.ComputeDeterminantOfSpatialJacobianOn()
        transformix.UpdateLargestPossibleRegion()
        itk.imwrite(transformix.GetOutput(), str(output / "result.mha"))


if __name__ == "__main__":
    for name in sys.argv[1:]:
        apply(Path(name))
