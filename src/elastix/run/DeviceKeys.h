// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_elastix_run_DeviceKeys_h
#define OclImaging_elastix_run_DeviceKeys_h

#include "itkOclParameterMap.h"

#include <optional>

namespace itk::ocl::elx
{
/** The index of the device that OpenCLDeviceType and OpenCLDeviceID name, if a stage has them. */
std::optional<unsigned int>
FindDeviceInKeys(const std::vector<OclParameterMap> & maps);

/** The first stage with either of those keys chooses the device for all. */
void
WarnOfLaterDevices(const std::vector<OclParameterMap> & maps, std::vector<std::string> & warnings);
} // namespace itk::ocl::elx

#endif
