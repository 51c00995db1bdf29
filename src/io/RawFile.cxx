// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/RawFile.h"

#include "io/Messages.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

namespace itk::ocl::io
{
RawFile::RawFile(std::filesystem::path path, Mode mode)
  : m_Path(std::move(path))
  , m_Descriptor(open(m_Path.c_str(), O_CLOEXEC | (mode == Open ? O_RDONLY : O_WRONLY | O_CREAT | O_TRUNC), 0666))
{
  if (m_Descriptor < 0)
  {
    ThrowSystemError();
  }
}

RawFile::~RawFile()
{
  if (m_Descriptor >= 0)
  {
    close(m_Descriptor);
  }
}

void
RawFile::ThrowSystemError() const
{
  throw std::system_error(errno, std::generic_category(), Quote(m_Path.filename()));
}

std::uint64_t
RawFile::GetSize() const
{
  return std::filesystem::file_size(m_Path);
}

std::size_t
RawFile::ReadAt(std::uint64_t offset, void * bytes, std::size_t size) const
{
  std::size_t done = 0;
  for (ssize_t count = 1; done < size && count != 0; done += std::max<ssize_t>(count, 0))
  {
    count = pread(m_Descriptor, static_cast<char *>(bytes) + done, size - done, static_cast<off_t>(offset + done));
    if (count < 0 && errno != EINTR)
    {
      ThrowSystemError();
    }
  }
  return done;
}

void
RawFile::WriteAt(std::uint64_t offset, const void * bytes, std::size_t size) const
{
  for (std::size_t done = 0; done < size;)
  {
    const ssize_t count =
      pwrite(m_Descriptor, static_cast<const char *>(bytes) + done, size - done, static_cast<off_t>(offset + done));
    if (count < 0 && errno != EINTR)
    {
      ThrowSystemError();
    }
    done += std::max<ssize_t>(count, 0);
  }
}

void
RawFile::Close()
{
  if (close(std::exchange(m_Descriptor, -1)) != 0)
  {
    ThrowSystemError();
  }
}
} // namespace itk::ocl::io
