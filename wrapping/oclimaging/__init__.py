# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""The hand-written part of OclImaging's wrapping. Users reach all of it through `import itk`.

The `*_methods` modules hold methods, which the generated classes import into their bodies.
"""
