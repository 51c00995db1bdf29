# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""The snake-case functions whose input is a transform, from which ITK cannot deduce template arguments."""

from typing import Any

import itk

from .arrays import accept_arrays


@accept_arrays
def ocl_transform_to_displacement_field_filter(transform: Any, **settings: Any) -> Any:
    """An image of the transform's displacements, as float vectors.

    The settings are those of `itk.transform_to_displacement_field_filter`, and `resident_output`.
    """
    dimension = _dimension_of(transform)
    field = itk.Image[itk.Vector[itk.F, dimension], dimension]
    return _sample(itk.OclTransformToDisplacementFieldFilter, field, transform, settings)


@accept_arrays
def ocl_transform_to_spatial_jacobian_filter(transform: Any, **settings: Any) -> Any:
    """A float image of the determinant of the transform's Jacobian.

    The settings are those of `itk.ocl_transform_to_displacement_field_filter`.
    """
    return _sample(
        itk.OclTransformToSpatialJacobianFilter, itk.Image[itk.F, _dimension_of(transform)], transform, settings
    )


def _dimension_of(transform: Any) -> int:
    if not isinstance(transform, itk.Transform):
        raise TypeError(f"The first argument is a {type(transform).__name__}. Give an ITK transform.")
    return int(transform.GetOutputSpaceDimension())


def _sample(template: Any, output: Any, transform: Any, settings: dict[str, Any]) -> Any:
    parameter_type = itk.F if isinstance(transform, itk.TransformBaseTemplate[itk.F]) else itk.D
    arguments = settings.pop("ttype", (output, parameter_type))
    return template[arguments].New(transform=transform, **settings).__internal_call__()
