// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "runtime/GroupLimits.h"

#include <algorithm>

namespace itk::ocl
{
GroupLimits::GroupLimits(const cl::Device & device)
  : m_Items(device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>())
  , m_ItemsAlong(device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>())
{}

std::size_t
GroupLimits::Clamp(std::size_t wish, unsigned int axis) const
{
  return std::min({ wish, m_Items, axis < m_ItemsAlong.size() ? m_ItemsAlong[axis] : 1 });
}

std::size_t
GroupLimits::Fit(std::size_t wish, unsigned int axis) const
{
  const std::size_t limit = this->Clamp(wish, axis);
  std::size_t       size = 1;
  while (2 * size <= limit)
  {
    size *= 2;
  }
  return size;
}
} // namespace itk::ocl
