// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_runtime_ChosenDevices_h
#define OclImaging_runtime_ChosenDevices_h

#include "itkOclRuntime.h"

namespace itk::ocl
{
/** The devices that a batch spreads over: the chosen one, and then the others that the selector matches. Without a
 * selector, those are the others of its platform and kind. */
OclImaging_EXPORT std::vector<OclDeviceInfo>
                  ChooseDevices();
} // namespace itk::ocl

#endif
