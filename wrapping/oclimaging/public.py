# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""The names that this package adds to `itk`, or replaces there."""

from .compose_fields import ocl_compose_displacement_fields_image_filter
from .enums import OclDenseMetric, OclExecutionSite, OclFallback, OclRegistrationModel
from .parameter_map import OclDefaultParameterMap, OclParameterMap
from .registration import ocl_registration_method
from .transform_chain import OclTransformChain
from .transform_fields import ocl_transform_to_displacement_field_filter, ocl_transform_to_spatial_jacobian_filter
from .writers import register_writers

__all__ = [
    "OclDefaultParameterMap",
    "OclDenseMetric",
    "OclExecutionSite",
    "OclFallback",
    "OclParameterMap",
    "OclRegistrationModel",
    "OclTransformChain",
    "ocl_compose_displacement_fields_image_filter",
    "ocl_registration_method",
    "ocl_transform_to_displacement_field_filter",
    "ocl_transform_to_spatial_jacobian_filter",
]

register_writers()
