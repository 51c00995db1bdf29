// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_runtime_HostBlock_h
#define OclImaging_runtime_HostBlock_h

#include "itkOclVolume.h"

namespace itk::ocl
{
/** A box of pixels within a buffer on the host, seen as the dense run of bytes that it is on a device. */
class HostBlock
{
public:
  HostBlock(const Layout & buffered, const void * host, const Region & box);

  /** The whole buffer. */
  HostBlock(const Layout & buffered, const void * host)
    : HostBlock(buffered, host, buffered.region)
  {}

  char *
  GetFirstByte() const
  {
    return m_First;
  }

  std::size_t
  GetBytes() const
  {
    return m_Bytes;
  }

  /** How many separate runs of bytes the box is. */
  std::size_t
  CountRows() const
  {
    return m_Bytes / m_RowBytes;
  }

  void
  Read(std::size_t offset, std::size_t bytes, void * dense) const;

  void
  Write(std::size_t offset, std::size_t bytes, const void * dense) const;

private:
  /** Calls copy(host, done, bytes) for each run in the range. */
  template <typename TCopy>
  void
  ForEachRun(std::size_t offset, std::size_t bytes, const TCopy & copy) const;

  char *      m_First{};
  std::size_t m_Bytes;
  std::size_t m_RowBytes;
  /** Along the axes that a row does not span. */
  Extent m_RowCounts{ 1, 1, 1, 1 };
  Extent m_RowStrides{};
};
} // namespace itk::ocl

#endif
