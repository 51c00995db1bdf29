// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/Channel.h"

#include "io/HostMemory.h"
#include "io/TemporaryFolder.h"

#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

namespace itk::ocl::io
{
Channel::~Channel()
{
  close(m_Socket);
}

void
Channel::TransferBytes(bool sends, void * bytes, std::size_t count) const
{
  for (std::size_t done = 0; done < count;)
  {
    char * const  next = static_cast<char *>(bytes) + done;
    const ssize_t moved =
      sends ? send(m_Socket, next, count - done, MSG_NOSIGNAL) : recv(m_Socket, next, count - done, MSG_WAITALL);
    if (moved == 0 || (moved < 0 && errno != EINTR))
    {
      // If an interruption has ended the other process, no file is to blame.
      DeferInterruption().unlock();
      throw ChannelClosed("the process that handles the file has ended");
    }
    done += moved > 0 ? moved : 0;
  }
}

void
Channel::Transfer(bool sends, std::string & text) const
{
  std::vector<char> letters(text.begin(), text.end());
  Transfer(sends, letters);
  if (!sends)
  {
    text.assign(letters.begin(), letters.end());
  }
}

void
Channel::Transfer(bool sends, std::filesystem::path & path) const
{
  std::string text = path;
  Transfer(sends, text);
  if (!sends)
  {
    path = text;
  }
}

void
Channel::Transfer(bool sends, Box & box) const
{
  Transfer(sends, box.GetModifiableIndex());
  Transfer(sends, box.GetModifiableSize());
}

void
Channel::Transfer(bool sends, Axis & axis) const
{
  Transfer(sends, axis.Size);
  Transfer(sends, axis.Spacing);
  Transfer(sends, axis.Origin);
  Transfer(sends, axis.Direction);
}

void
Channel::Transfer(bool sends, AnyImage & image) const
{
  if (sends)
  {
    Send(image.GetGrid(), image.GetPixelFormat());
  }
  else
  {
    image = AnyImage{ Receive<AnyGrid>(), Receive<PixelFormat>() };
  }
  constexpr std::size_t blockSize = 16 << 20;
  for (std::size_t done = 0, size = image.GetSizeInBytes(); done < size; done += blockSize)
  {
    if (sends && m_DiscardsImages)
    {
      DiscardPages(image.GetBuffer(), done);
    }
    TransferBytes(sends, image.GetBuffer() + done, std::min(blockSize, size - done));
  }
}
} // namespace itk::ocl::io
