// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_Messages_h
#define src_io_Messages_h

#include "io/HostMemory.h"
#include "runtime/Errors.h"

#include <exception>
#include <filesystem>
#include <string>
#include <vector>

namespace itk::ocl::io
{
/** The cause of an error on one line, without ITK's source file, class name and address. */
std::string
DescribeError(const std::exception & error);

bool
IsMemoryError(const std::exception & error);

/** Returns work(). If the host's memory runs out, the error starts with `failure`, such as "cannot smooth 'a.nii'". */
template <typename TWork>
auto
NameInMemoryError(const std::string & failure, const TWork & work)
{
  try
  {
    return work();
  }
  catch (const std::exception & error)
  {
    // A HostMemoryError that names a file says enough.
    if (IsMemoryError(error) && DescribeError(error).rfind("cannot ", 0) != 0)
    {
      throw HostMemoryError(failure + ": " + DescribeError(error));
    }
    throw;
  }
}

/** "error: <message>", and a line end. */
std::string
ErrorLine(const std::string & message);

/** Control characters become \xNN, so that a name cannot break the line or steer the terminal. */
std::string
Quote(const std::filesystem::path & path);

std::string
Join(const std::vector<std::string> & words, const std::string & separator);

/** FormatBytes() for a count that a damaged header can make too large for an integer. */
std::string
FormatByteCount(double bytes);
} // namespace itk::ocl::io

#endif
