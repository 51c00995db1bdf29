# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""Lets itk.imwrite() take an OclImage."""

import itk
from itk import itkOclImagePython as native


def register_writers() -> None:
    # imwrite() looks its writer up by type(), which `__class__` does not change. The plain image's writer serves.
    writers = itk.ImageFileWriter.__template__
    for name, image in vars(native).items():
        if name.startswith("itkOclImage") and isinstance(image, type) and image.__bases__ in writers:
            writers[(image,)] = writers[image.__bases__]
