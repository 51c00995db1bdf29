# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""The enumerations of itkOclRuntime.h."""

import enum

from itk import itkOclRuntimePython as native


class OclFallback(enum.IntEnum):
    """What a filter does with work that cannot run on the device."""

    Warn = native.itkOclFallback_Warn
    Forbid = native.itkOclFallback_Forbid


class OclExecutionSite(enum.IntEnum):
    """Where a filter last ran."""

    None_ = native.itkOclExecutionSite__None
    Device = native.itkOclExecutionSite_Device
    Host = native.itkOclExecutionSite_Host
    DeviceWithHostMapping = native.itkOclExecutionSite_DeviceWithHostMapping
