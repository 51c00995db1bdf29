// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclInputKeepingScope.h"

#include "pipeline/Fallback.h"

namespace itk::ocl
{
namespace
{
thread_local int scopeCount = 0;
} // namespace

InputKeepingScope::InputKeepingScope()
{
  ++scopeCount;
}

InputKeepingScope::~InputKeepingScope()
{
  --scopeCount;
}

bool
InputKeepingScope::IsInForce()
{
  return scopeCount > 0 && OverridesMayFallBack();
}
} // namespace itk::ocl
