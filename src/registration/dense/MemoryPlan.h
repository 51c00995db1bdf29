// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_dense_MemoryPlan_h
#define OclImaging_registration_dense_MemoryPlan_h

#include "detail/itkOclDenseRegistration.h"

namespace itk::ocl::dense
{
struct MemoryPlan
{
  /** Of the device's budget. */
  std::uint64_t bytes{};
  /** Of the host's memory, beside the inputs. It is 0 if the images and the fields fit the device. */
  double hostBytes{};
};

/** Throws if they do not fit a lane, because a pair of a batch must give the result that it gives alone. */
OclImaging_EXPORT MemoryPlan
PlanMemory(const Job & job, const DenseRequest & request);

/** The device memory for the parts of a registration that is on the host. Throws if that is too little. */
std::uint64_t
FindRoomForParts(const Job & job, const DenseRequest & request);
} // namespace itk::ocl::dense

#endif
