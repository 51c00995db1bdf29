// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_Warnings_h
#define src_io_Warnings_h

#include "itkMacro.h"

#include <functional>
#include <set>
#include <string>

namespace itk::ocl::io
{
/** Tells the user of a result that may not be what they meant. Without a WarningScope, it prints to stderr. */
void
Warn(const std::string & message);

/** Receives this thread's warnings while it lives, and those of its isolated calls. Each text arrives once, because a
 * file may be opened many times. A handler that calls Warn() reaches the scope outside this one. */
class WarningScope
{
public:
  using Handler = std::function<void(const std::string &)>;

  explicit WarningScope(Handler handler);
  ITK_DISALLOW_COPY_AND_MOVE(WarningScope);
  ~WarningScope();

private:
  friend void
  Warn(const std::string & message);

  Handler               m_Handler;
  WarningScope *        m_Outer;
  std::set<std::string> m_Given;
};
} // namespace itk::ocl::io

#endif
