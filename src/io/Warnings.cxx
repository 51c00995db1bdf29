// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/Warnings.h"

#include <iostream>
#include <memory>
#include <utility>

namespace itk::ocl::io
{
namespace
{
thread_local WarningScope * innermost = nullptr;
} // namespace

void
Warn(const std::string & message)
{
  if (!innermost)
  {
    std::cerr << "warning: " + message + '\n';
  }
  else if (innermost->m_Given.insert(message).second)
  {
    const auto                                             restore = [](WarningScope * scope) { innermost = scope; };
    const std::unique_ptr<WarningScope, decltype(restore)> scope(std::exchange(innermost, innermost->m_Outer), restore);
    scope->m_Handler(message);
  }
}

WarningScope::WarningScope(Handler handler)
  : m_Handler(std::move(handler))
  , m_Outer(std::exchange(innermost, this))
{}

WarningScope::~WarningScope()
{
  innermost = m_Outer;
}
} // namespace itk::ocl::io
