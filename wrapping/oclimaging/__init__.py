# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""The hand-written part of OclImaging's wrapping. Users reach all of it through `import itk`.

The `*_methods` modules hold methods, which the generated classes import into their bodies.
"""

import sys

import itk

# Unpickling comes here first. The generated modules, which import these, load only through ITK.
if not any(name.startswith("itk.itkOcl") for name in list(sys.modules)):
    _ = itk.OclRuntime
