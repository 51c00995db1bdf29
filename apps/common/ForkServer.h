// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_common_ForkServer_h
#define apps_common_ForkServer_h

#include "common/Channel.h"

#include <sys/types.h>

namespace itk::ocl::apps
{
/** \brief While it lives, files are read and written in other processes, so any thread may ask for that.
 *
 * ITK's readers and writers print, crash, and are not thread-safe, and a busy process is slow and unsafe to fork. So a
 * copy of the process is set aside early, and forks a silent child for each task. Make it before any other thread
 * starts. Only one may exist at a time.
 */
class ForkServer
{
public:
  /** Runs in the child, which has the program's memory as it was when the server started. */
  using Task = void (*)(const Channel & parent);

  ForkServer();
  ForkServer(const ForkServer &) = delete;
  ForkServer &
  operator=(const ForkServer &) = delete;
  ~ForkServer();

  /** False in the children. */
  static bool
  IsRunning();

  /** The channel closes when the task ends or crashes. */
  static Channel
  Start(Task task);

private:
  pid_t m_Process{};
};
} // namespace itk::ocl::apps

#endif
