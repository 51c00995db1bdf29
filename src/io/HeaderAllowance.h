// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_HeaderAllowance_h
#define src_io_HeaderAllowance_h

#include "io/ForkServer.h"
#include "io/HostMemory.h"

namespace itk::ocl::io
{
/** \brief Bounds the memory of an isolated call while it reads a file's header.
 *
 * Readers allocate and clear whatever length a header gives for a tag or a table, before they find that it is not
 * there.
 */
class HeaderAllowance
{
public:
  /** `pixelBytes` is for a reader that loads the pixels along with the header. */
  explicit HeaderAllowance(const std::filesystem::path & file, double pixelBytes = 0)
  {
    // A parsed tag takes many times the bytes that it has in the file.
    constexpr double base = 256 << 20;
    std::error_code  missing;
    if (const auto size = static_cast<double>(std::filesystem::file_size(file, missing)); IsIsolated() && !missing)
    {
      m_Allowance.emplace(base + 32 * size + 4 * pixelBytes);
    }
  }

private:
  std::optional<MemoryAllowance> m_Allowance;
};
} // namespace itk::ocl::io

#endif
