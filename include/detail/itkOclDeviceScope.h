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

/** \class LaneScope
 * \brief While it lives, this thread's work runs in one of several lanes of the chosen device.
 *
 * Threads normally share one queue, so their kernels run in turn. Lanes share the context and the programs, and each
 * has a queue and an equal share of the memory budget to itself. Their kernels run side by side, which pays when one
 * thread's are too small to fill the device. Between lanes, as between devices, an image passes through the host.
 *
 * \ingroup OclImaging
 */
class OclImaging_EXPORT LaneScope
{
public:
  /** The lane counts from 0, and must be below the count. */
  LaneScope(unsigned int lane, unsigned int count);
  LaneScope(const LaneScope &) = delete;
  LaneScope &
  operator=(const LaneScope &) = delete;
  ~LaneScope();

private:
  unsigned int m_OuterLane;
  unsigned int m_OuterCount;
};

/** The filters that the work updates run their stock code. That is a choice, and no fall-back. */
OclImaging_EXPORT void
RunOnHost(const std::function<void()> & work);
} // namespace itk::ocl

#endif
