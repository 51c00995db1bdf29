# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""Registers in each folder on the command line with PyPI's itk-elastix. "-t0 FILE" may follow a folder.

The inputs are fixed.mha, moving.mha and parameters.txt there. The outputs go to real/ there.
"""

import sys
from pathlib import Path

import itk  # type: ignore[import-not-found]


def register(folder: Path, initial: str) -> None:
    output = folder / "real"
    output.mkdir()
    parameters = itk.ParameterObject.New()
    parameters.ReadParameterFile(str(folder / "parameters.txt"))
    itk.elastix_registration_method(
        itk.imread(str(folder / "fixed.mha")),
        itk.imread(str(folder / "moving.mha")),
        parameter_object=parameters,
        output_directory=str(output),
        initial_transform_parameter_file_name=initial,
    )


if __name__ == "__main__":
    words = sys.argv[1:]
    while words:
        has_initial = words[1:2] == ["-t0"]
        register(Path(words[0]), words[2] if has_initial else "")
        words = words[3 if has_initial else 1 :]
