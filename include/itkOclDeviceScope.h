// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclDeviceScope_h
#define itkOclDeviceScope_h

#include "OclImagingExport.h"

#include <functional>
#include <optional>

/** \file
 * Where the work of one thread runs, for a while. */

namespace itk::ocl
{
/** \class DeviceScope
 * \brief While it lives, this thread's work goes to the device with the given index, if one is given.
 *
 * \ingroup OclImaging
 */
class OclImaging_EXPORT DeviceScope
{
public:
  explicit DeviceScope(std::optional<unsigned int> index);
  DeviceScope(const DeviceScope &) = delete;
  DeviceScope &
  operator=(const DeviceScope &) = delete;
  ~DeviceScope();

private:
  std::optional<unsigned int> m_Outer;
};

/** The filters that the work updates run their stock code. That is a choice, and no fall-back. */
OclImaging_EXPORT void
RunOnHost(const std::function<void()> & work);
} // namespace itk::ocl

#endif
