# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""The enumerations of itkOclRuntime.h and itkOclDenseRegistrationTypes.h."""

import enum

from itk import itkOclDenseRegistrationMethodPython as dense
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


class OclRegistrationModel(enum.IntEnum):
    """The last stage of a dense registration."""

    Rigid = dense.itkOclRegistrationModel_Rigid
    Affine = dense.itkOclRegistrationModel_Affine
    Dense = dense.itkOclRegistrationModel_Dense


class OclDenseMetric(enum.IntEnum):
    """What the dense stage compares."""

    LocalCorrelation = dense.itkOclDenseMetric_LocalCorrelation
    MeanSquares = dense.itkOclDenseMetric_MeanSquares
    MutualInformation = dense.itkOclDenseMetric_MutualInformation
    Mind = dense.itkOclDenseMetric_Mind
