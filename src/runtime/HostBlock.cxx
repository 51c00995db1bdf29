// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "runtime/HostBlock.h"

#include <algorithm>
#include <cstring>

namespace itk::ocl
{
HostBlock::HostBlock(const Layout & buffered, const void * host, const Region & box)
  : m_Bytes(buffered.With(box).Bytes())
  , m_RowBytes(SizeOf(buffered.type) * buffered.components)
{
  const auto scalarBytes = static_cast<std::int64_t>(SizeOf(buffered.type));
  if (host)
  {
    m_First = static_cast<char *>(const_cast<void *>(host)) + buffered.OffsetOf(box.index) * scalarBytes;
  }
  bool isContiguous = true;
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    if (isContiguous)
    {
      m_RowBytes *= box.size[axis];
    }
    else
    {
      m_RowCounts[axis] = box.size[axis];
      m_RowStrides[axis] = buffered.Stride(axis) * scalarBytes;
    }
    isContiguous = isContiguous && box.size[axis] == buffered.region.size[axis];
  }
}

template <typename TCopy>
void
HostBlock::ForEachRun(std::size_t offset, std::size_t bytes, const TCopy & copy) const
{
  auto        row = static_cast<std::int64_t>(offset / m_RowBytes);
  std::size_t skipped = offset % m_RowBytes;
  Extent      position{};
  for (unsigned int axis = 1; axis < MaximumDimension; row /= m_RowCounts[axis++])
  {
    position[axis] = row % m_RowCounts[axis];
  }
  for (std::size_t done = 0; done < bytes; skipped = 0)
  {
    const std::size_t run = std::min(m_RowBytes - skipped, bytes - done);
    copy(m_First + position[1] * m_RowStrides[1] + position[2] * m_RowStrides[2] + position[3] * m_RowStrides[3] +
           skipped,
         done,
         run);
    done += run;
    for (unsigned int axis = 1; axis < MaximumDimension && ++position[axis] == m_RowCounts[axis]; ++axis)
    {
      position[axis] = 0;
    }
  }
}

void
HostBlock::Read(std::size_t offset, std::size_t bytes, void * dense) const
{
  this->ForEachRun(offset, bytes, [dense](const char * host, std::size_t done, std::size_t run) {
    std::memcpy(static_cast<char *>(dense) + done, host, run);
  });
}

void
HostBlock::Write(std::size_t offset, std::size_t bytes, const void * dense) const
{
  this->ForEachRun(offset, bytes, [dense](char * host, std::size_t done, std::size_t run) {
    std::memcpy(host, static_cast<const char *>(dense) + done, run);
  });
}
} // namespace itk::ocl
