// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_optimizers_Iterate_h
#define OclImaging_registration_optimizers_Iterate_h

#include "registration/Cost.h"

namespace itk::ocl::reg
{
/** Queues iterations in long runs, and reports each run from the log. Returns the first stop code that is not 0, which
 * ends the level, or else 0. */
int
Iterate(const Cost &                                         cost,
        const Monitor &                                      monitor,
        int                                                  iterations,
        const std::function<void(const LoggedIteration &)> & queue);

/** The same, for a function that queues a whole run: so many iterations from this one on, in successive rows. */
int
IterateInRuns(const Cost &                                              cost,
              const Monitor &                                           monitor,
              int                                                       iterations,
              const std::function<void(const LoggedIteration &, int)> & queue);
} // namespace itk::ocl::reg

#endif
