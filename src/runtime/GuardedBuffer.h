// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_runtime_GuardedBuffer_h
#define OclImaging_runtime_GuardedBuffer_h

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>

namespace itk::ocl
{
/** \brief Host memory that is filled when it is first read or written.
 *
 * Through a pointer to Image, ITK reaches pixels with no virtual call, so only a page fault can tell. Until Fill(), the
 * buffer takes addresses but no memory.
 */
class GuardedBuffer
{
public:
  /** Null where the system cannot guard memory, or has no addresses left. */
  static std::shared_ptr<GuardedBuffer>
  Create(std::size_t bytes);

  GuardedBuffer(const GuardedBuffer &) = delete;
  GuardedBuffer &
  operator=(const GuardedBuffer &) = delete;
  ~GuardedBuffer();

  void *
  Get() const
  {
    return m_First;
  }

  std::size_t
  GetBytes() const
  {
    return m_Bytes;
  }

  bool
  IsFilled() const
  {
    return m_IsFilled;
  }

  /** The thread that touches the buffer calls this, which is to call Fill(). Many may do so at once. */
  void
  SetAccessHandler(std::function<void()> handler);

  /** `write` gets other memory, which then takes the buffer's place, so that no thread sees it half filled. */
  void
  Fill(const std::function<void(void *)> & write);

  /** Leaves a filled buffer to a caller who will delete[] it. */
  void
  Disown()
  {
    m_IsOwned = false;
  }

private:
  struct Faults;

  GuardedBuffer(void * first, std::size_t bytes)
    : m_First(first)
    , m_Bytes(bytes)
  {}

  void *                m_First;
  std::size_t           m_Bytes;
  std::mutex            m_Mutex;
  std::function<void()> m_AccessHandler;
  std::atomic<bool>     m_IsFilled{ false };
  bool                  m_IsOwned{ true };
};
} // namespace itk::ocl

#endif
