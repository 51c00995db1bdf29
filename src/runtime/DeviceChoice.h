// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_runtime_DeviceChoice_h
#define OclImaging_runtime_DeviceChoice_h

#include "runtime/Device.h"

#include <vector>

namespace itk::ocl
{
const std::vector<OclDeviceInfo> &
ListDevices();

/** The device that the settings ask for. Throws OclUnsupportedError when there is none. */
const OclDeviceInfo &
ChooseDevice();

/** The chosen device, started on first use. */
Device &
OpenChosenDevice();

std::vector<Device *>
OpenedDevices();

/** Throws OclUnsupportedError in the child of a process that has used OpenCL: no driver survives a fork. */
void
RefuseForkedChild();
} // namespace itk::ocl

#endif
