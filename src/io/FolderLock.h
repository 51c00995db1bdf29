// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_FolderLock_h
#define src_io_FolderLock_h

#include "io/TemporaryFolder.h"

#include <stdexcept>

namespace itk::ocl::io
{
class FolderInUseError : public std::runtime_error
{
public:
  using std::runtime_error::runtime_error;
};

/** \brief Keeps other runs out of an output folder, until this object or the process ends.
 *
 * The lock is on a hidden file, because network file systems lock a folder for one host only. The file goes with the
 * lock. One that a killed process has left locks nothing, and goes with the next lock.
 */
class FolderLock
{
public:
  /** Makes the folder if need be, and later removes what it has made if that is empty.
   *
   * Throws FolderInUseError if another FolderLock holds it. A folder that cannot be written, or a file system without
   * locks, stays unlocked.
   */
  explicit FolderLock(const std::filesystem::path & folder);

private:
  std::optional<Cleanup> m_Release;
};
} // namespace itk::ocl::io

#endif
