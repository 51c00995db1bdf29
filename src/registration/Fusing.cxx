// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/Fusing.h"

#include "runtime/Device.h"

#include <atomic>

namespace itk::ocl::reg
{
namespace
{
std::atomic<bool> expectsOneRegistration{ false };
} // namespace

bool
FusesByDefault(const Job & job)
{
  return job.GetDevice().hasDeviceFence && !expectsOneRegistration;
}

void
ExpectOneRegistrationInProcess()
{
  expectsOneRegistration = true;
}
} // namespace itk::ocl::reg
