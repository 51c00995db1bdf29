// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_runtime_GroupLimits_h
#define OclImaging_runtime_GroupLimits_h

#include "detail/itkOclOpenCL.h"

namespace itk::ocl
{
/** How large a device lets a work group be. Every launch takes its group from here. */
class GroupLimits
{
public:
  explicit GroupLimits(const cl::Device & device);

  /** The most items, up to the wish, that a group may have along the axis. */
  std::size_t
  Clamp(std::size_t wish, unsigned int axis = 0) const;

  /** The same as a power of two, which the kernels' reductions need. */
  std::size_t
  Fit(std::size_t wish, unsigned int axis = 0) const;

private:
  std::size_t              m_Items;
  std::vector<std::size_t> m_ItemsAlong;
};
} // namespace itk::ocl

#endif
