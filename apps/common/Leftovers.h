// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_common_Leftovers_h
#define apps_common_Leftovers_h

#include <sys/types.h>

#include <filesystem>
#include <mutex>
#include <set>

namespace itk::ocl::apps
{
/** \brief Access to the list of what must not outlive the process.
 *
 * On SIGHUP, SIGINT or SIGTERM, a thread ends the listed child, removes the listed folders, and lets the signal end the
 * process, whatever the other threads are doing. It waits only while a Leftovers exists, and none can be made once a
 * signal has come. A signal that the process was started to ignore stays ignored.
 */
class Leftovers
{
public:
  Leftovers();

  std::set<std::filesystem::path> &
  Folders();

  /** 0 for none. */
  pid_t &
  Child();

private:
  std::unique_lock<std::mutex> m_Lock;
};
} // namespace itk::ocl::apps

#endif
