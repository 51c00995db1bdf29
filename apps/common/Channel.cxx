// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "common/Channel.h"

#include "common/Messages.h"

#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace itk::ocl::apps
{
namespace
{
/** An outcome is 0, this and a text, or an errno. */
constexpr int FailedWithText = -1;

/** Calls move(bytes done) until it has moved them all. */
template <typename TMove>
void
MoveAll(std::size_t count, const TMove & move)
{
  for (std::size_t done = 0; done < count;)
  {
    const ssize_t moved = move(done);
    if (moved == 0 || (moved < 0 && errno != EINTR))
    {
      throw ChannelClosed("the process that handles the file has ended");
    }
    done += moved > 0 ? moved : 0;
  }
}
} // namespace

Channel::~Channel()
{
  close(m_Socket);
}

void
Channel::SendBytes(const void * bytes, std::size_t count) const
{
  MoveAll(count, [&](std::size_t done) {
    return send(m_Socket, static_cast<const char *>(bytes) + done, count - done, MSG_NOSIGNAL);
  });
}

void
Channel::ReceiveBytes(void * bytes, std::size_t count) const
{
  MoveAll(count, [&](std::size_t done) {
    return recv(m_Socket, static_cast<char *>(bytes) + done, count - done, MSG_WAITALL);
  });
}

void
Channel::SendText(const std::string & text) const
{
  Send(text.size());
  SendBytes(text.data(), text.size());
}

std::string
Channel::ReceiveText() const
{
  std::string text(Receive<std::size_t>(), '\0');
  ReceiveBytes(text.data(), text.size());
  return text;
}

void
Channel::SendImage(const AnyImage & image) const
{
  Send(image.GetGrid().size());
  for (const Axis & axis : image.GetGrid())
  {
    Send(axis.Size);
    Send(axis.Spacing);
    Send(axis.Origin);
    Send(axis.Direction.size());
    SendBytes(axis.Direction.data(), axis.Direction.size() * sizeof(double));
  }
  Send(image.GetPixelFormat());
  SendBytes(image.GetBuffer(), image.GetSizeInBytes());
}

AnyImage
Channel::ReceiveImage() const
{
  Grid grid(Receive<std::size_t>());
  for (Axis & axis : grid)
  {
    axis = {
      Receive<std::size_t>(), Receive<double>(), Receive<double>(), std::vector<double>(Receive<std::size_t>())
    };
    ReceiveBytes(axis.Direction.data(), axis.Direction.size() * sizeof(double));
  }
  AnyImage image(std::move(grid), Receive<PixelFormat>());
  ReceiveBytes(image.GetBuffer(), image.GetSizeInBytes());
  return image;
}

bool
Channel::SendOutcomeOf(const std::function<void()> & work) const
{
  try
  {
    work();
  }
  catch (const std::system_error & error)
  {
    Send(error.code().value());
    return false;
  }
  catch (const std::exception & error)
  {
    Send(FailedWithText);
    SendText(DescribeError(error));
    return false;
  }
  Send(0);
  return true;
}

void
Channel::ReceiveOutcome() const
{
  const int outcome = Receive<int>();
  if (outcome == FailedWithText)
  {
    throw std::runtime_error(ReceiveText());
  }
  if (outcome != 0)
  {
    throw std::system_error(outcome, std::generic_category());
  }
}
} // namespace itk::ocl::apps
