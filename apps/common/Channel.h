// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_common_Channel_h
#define apps_common_Channel_h

#include "common/AnyImage.h"

#include <functional>
#include <stdexcept>

namespace itk::ocl::apps
{
class ChannelClosed : public std::runtime_error
{
public:
  using std::runtime_error::runtime_error;
};

/** One end of a socket between two copies of this program. Throws ChannelClosed once the other end has gone. */
class Channel
{
public:
  /** Takes the socket over. */
  explicit Channel(int socket)
    : m_Socket(socket)
  {}
  Channel(const Channel &) = delete;
  Channel &
  operator=(const Channel &) = delete;
  ~Channel();

  template <typename TValue>
  void
  Send(const TValue & value) const
  {
    static_assert(std::is_trivially_copyable_v<TValue>);
    SendBytes(&value, sizeof(value));
  }

  template <typename TValue>
  TValue
  Receive() const
  {
    TValue value{};
    ReceiveBytes(&value, sizeof(value));
    return value;
  }

  void
  SendText(const std::string & text) const;
  std::string
  ReceiveText() const;

  void
  SendImage(const AnyImage & image) const;
  AnyImage
  ReceiveImage() const;

  /** Does the work, and tells the other end what it threw. Returns whether it threw nothing. */
  bool
  SendOutcomeOf(const std::function<void()> & work) const;

  /** Throws what the other end's work did: a std::system_error with its code, or any other error with its text. */
  void
  ReceiveOutcome() const;

private:
  void
  SendBytes(const void * bytes, std::size_t count) const;
  void
  ReceiveBytes(void * bytes, std::size_t count) const;

  int m_Socket;
};
} // namespace itk::ocl::apps

#endif
