// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "runtime/GuardedBuffer.h"

#ifdef __linux__
#  include <sys/mman.h>
#  include <unistd.h>

#  include <cerrno>
#  include <csignal>
#  include <iostream>
#  include <map>
#endif

namespace itk::ocl
{
void
GuardedBuffer::SetAccessHandler(std::function<void()> handler)
{
  const std::lock_guard lock(m_Mutex);
  m_AccessHandler = std::move(handler);
}

#ifdef __linux__
namespace
{
std::size_t
GetPageBytes()
{
  return static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
}

std::size_t
RoundUpToPages(std::size_t bytes)
{
  return (bytes + GetPageBytes() - 1) / GetPageBytes() * GetPageBytes();
}
} // namespace

/** Handles SIGSEGV. The signal comes from the access itself, in code that holds none of our locks and none of the
 * allocator's, so the handler may do whatever a function called there could. */
struct GuardedBuffer::Faults
{
  Faults()
  {
    struct sigaction action = {};
    action.sa_sigaction = Handle;
    action.sa_flags = SA_SIGINFO | SA_NODEFER;
    sigaction(SIGSEGV, &action, &earlierAction);
  }

  static Faults &
  Get()
  {
    // Never destroyed, because static images may outlive it.
    static auto * const faults = new Faults;
    return *faults;
  }

  std::shared_ptr<GuardedBuffer>
  FindBuffer(const char * address)
  {
    std::unique_lock lock(mutex);
    const auto       next = buffers.upper_bound(address);
    const auto       buffer = next == buffers.begin() ? nullptr : std::prev(next)->second.lock();
    // This copy may be the last, and the destructor takes the lock.
    lock.unlock();
    const bool holdsAddress =
      buffer && address < static_cast<char *>(buffer->Get()) + RoundUpToPages(buffer->GetBytes());
    return holdsAddress ? buffer : nullptr;
  }

  static bool
  TryFill(GuardedBuffer & buffer)
  {
    std::unique_lock            lock(buffer.m_Mutex);
    const std::function<void()> handler = buffer.m_AccessHandler;
    lock.unlock();
    try
    {
      handler();
    }
    catch (const std::exception & error)
    {
      std::cerr << "OclImaging cannot download an image whose pixels are in use: " << error.what() << '\n';
    }
    return buffer.IsFilled();
  }

  static void
  Handle(int signal, siginfo_t * fault, void * context)
  {
    const int  savedErrno = errno;
    const auto buffer = fault->si_code == SEGV_ACCERR ? Get().FindBuffer(static_cast<char *>(fault->si_addr)) : nullptr;
    const bool isFilled = buffer && TryFill(*buffer);
    errno = savedErrno;
    if (!isFilled)
    {
      PassOn(signal, fault, context);
    }
  }

  static void
  PassOn(int signal, siginfo_t * fault, void * context)
  {
    const struct sigaction & earlier = Get().earlierAction;
    if (earlier.sa_handler == SIG_DFL || earlier.sa_handler == SIG_IGN || (earlier.sa_flags & SA_RESETHAND) != 0)
    {
      // The access is then repeated, and faults again. A signal that was sent has to be sent again.
      sigaction(signal, &earlier, nullptr);
      if (fault->si_code <= 0)
      {
        std::raise(signal);
      }
    }
    else if ((earlier.sa_flags & SA_SIGINFO) != 0)
    {
      earlier.sa_sigaction(signal, fault, context);
    }
    else
    {
      earlier.sa_handler(signal);
    }
  }

  struct sigaction                                     earlierAction = {};
  std::mutex                                           mutex;
  std::map<const void *, std::weak_ptr<GuardedBuffer>> buffers;
};

std::shared_ptr<GuardedBuffer>
GuardedBuffer::Create(std::size_t bytes)
{
  // Not mmap(), because programs take over an image's buffer and delete[] it.
  void * const first = operator new[](RoundUpToPages(bytes), std::align_val_t{ GetPageBytes() }, std::nothrow);
  if (!first)
  {
    return nullptr;
  }
  std::shared_ptr<GuardedBuffer> buffer(new GuardedBuffer(first, bytes));
  if (mprotect(first, RoundUpToPages(bytes), PROT_NONE) != 0)
  {
    return nullptr;
  }
  const std::lock_guard lock(Faults::Get().mutex);
  Faults::Get().buffers[first] = buffer;
  return buffer;
}

GuardedBuffer::~GuardedBuffer()
{
  {
    const std::lock_guard lock(Faults::Get().mutex);
    Faults::Get().buffers.erase(m_First);
  }
  if (m_IsOwned && (m_IsFilled || mprotect(m_First, RoundUpToPages(m_Bytes), PROT_READ | PROT_WRITE) == 0))
  {
    operator delete[](m_First, std::align_val_t{ GetPageBytes() });
  }
}

void
GuardedBuffer::Fill(const std::function<void(void *)> & write)
{
  const std::size_t bytes = RoundUpToPages(m_Bytes);
  void * const      pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED)
  {
    throw std::bad_alloc();
  }
  try
  {
    write(pages);
    if (mremap(pages, bytes, bytes, MREMAP_MAYMOVE | MREMAP_FIXED, m_First) == MAP_FAILED)
    {
      throw std::bad_alloc();
    }
  }
  catch (...)
  {
    munmap(pages, bytes);
    throw;
  }
  m_IsFilled = true;
}
#else
std::shared_ptr<GuardedBuffer>
GuardedBuffer::Create(std::size_t)
{
  return nullptr;
}

GuardedBuffer::~GuardedBuffer() = default;

void
GuardedBuffer::Fill(const std::function<void(void *)> &)
{}
#endif
} // namespace itk::ocl
