// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_common_IsolatedWrite_h
#define apps_common_IsolatedWrite_h

#include <functional>

namespace itk::ocl::apps
{
/** Calls `write` in a silent child process, so that the caller lives to clean up.
 *
 * Some of ITK's writers crash on a full disk or on an image that they cannot hold. Throws std::system_error when the
 * storage is at fault, and std::runtime_error for any other failure.
 */
void
WriteInChildProcess(const std::function<void()> & write);
} // namespace itk::ocl::apps

#endif
