# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""The snake-case function that composes fields. ITK's filter needs its own setters, which a generated one bypasses."""

from typing import Any

import itk


def ocl_compose_displacement_fields_image_filter(displacement_field: Any, warping_field: Any, **settings: Any) -> Any:
    """The field that moves a point by `warping_field`, and from there by `displacement_field`.

    Both are images of vectors. The settings are those of `itk.OclComposeDisplacementFieldsImageFilter`.
    """
    arguments = settings.pop("ttype", (displacement_field.__class__,) * 2)
    return (
        itk.OclComposeDisplacementFieldsImageFilter[arguments]
        .New(displacement_field=displacement_field, warping_field=warping_field, **settings)
        .__internal_call__()
    )
