// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclInputKeepingScope_h
#define itkOclInputKeepingScope_h

#include "OclImagingExport.h"

namespace itk::ocl
{
/** While one lives and fall-back is allowed, this thread's filters do not run in place. Whenever the driver then
 * fails, the stock code still has its input. It also makes up for the failures of our own code, which are otherwise
 * errors. Overrides work in this scope. */
class OclImaging_EXPORT InputKeepingScope
{
public:
  InputKeepingScope();
  InputKeepingScope(const InputKeepingScope &) = delete;
  InputKeepingScope &
  operator=(const InputKeepingScope &) = delete;
  ~InputKeepingScope();

  static bool
  IsInForce();
};
} // namespace itk::ocl

#endif
