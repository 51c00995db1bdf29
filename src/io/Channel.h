// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_Channel_h
#define src_io_Channel_h

#include "io/Box.h"

#include <filesystem>
#include <stdexcept>
#include <tuple>

namespace itk::ocl::io
{
class ChannelClosed : public std::runtime_error
{
public:
  using std::runtime_error::runtime_error;
};

/** \brief One end of a socket between two copies of this program. Throws ChannelClosed once the other end has gone.
 *
 * It carries what is trivially copyable, strings, vectors, paths, images, and structs whose Tie() lists their members.
 */
class Channel
{
public:
  /** Takes the socket over. `discardsImages` frees an image's memory as it is sent, so that it never exists twice. */
  Channel(int socket, bool discardsImages)
    : m_Socket(socket)
    , m_DiscardsImages(discardsImages)
  {}
  ITK_DISALLOW_COPY_AND_MOVE(Channel);
  ~Channel();

  template <typename... TValues>
  void
  Send(const TValues &... values) const
  {
    (Transfer(true, const_cast<TValues &>(values)), ...);
  }

  template <typename TValue>
  TValue
  Receive() const
  {
    TValue value{};
    Transfer(false, value);
    return value;
  }

private:
  // Each of these sends the value unchanged, or replaces it with the one that it receives.
  template <typename TValue>
  void
  Transfer(bool sends, TValue & value) const
  {
    if constexpr (std::is_trivially_copyable_v<TValue>)
    {
      TransferBytes(sends, &value, sizeof(value));
    }
    else
    {
      std::apply([&](auto &... members) { (Transfer(sends, members), ...); }, value.Tie());
    }
  }

  template <typename TElement>
  void
  Transfer(bool sends, std::vector<TElement> & elements) const
  {
    std::size_t count = elements.size();
    Transfer(sends, count);
    elements.resize(count);
    if constexpr (std::is_trivially_copyable_v<TElement>)
    {
      TransferBytes(sends, elements.data(), count * sizeof(TElement));
    }
    else
    {
      for (TElement & element : elements)
      {
        Transfer(sends, element);
      }
    }
  }

  void
  Transfer(bool sends, std::string & text) const;
  void
  Transfer(bool sends, std::filesystem::path & path) const;
  void
  Transfer(bool sends, Box & box) const;
  void
  Transfer(bool sends, Axis & axis) const;
  void
  Transfer(bool sends, AnyImage & image) const;
  void
  TransferBytes(bool sends, void * bytes, std::size_t count) const;

  int  m_Socket;
  bool m_DiscardsImages;
};
} // namespace itk::ocl::io

#endif
