// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_ForkServer_h
#define src_io_ForkServer_h

#include "io/Channel.h"

#include <system_error>

// ITK's readers and writers print, crash, and are not thread-safe, and a busy process is slow and unsafe to fork. So a
// copy of the process is made early. This server forks a silent child for each call of a reader or a writer.
namespace itk::ocl::io
{
/** Call it once, before any thread starts. The server ends with the process. */
void
StartForkServer();

/** Ends the server and its children, and waits for them. */
void
StopForkServer();

/** False in the children. */
bool
HasForkServer();

bool
IsIsolated();

/** In a child, makes a crash an error with this text while it lives. */
class CrashMessage
{
public:
  explicit CrashMessage(std::string text);
  ITK_DISALLOW_COPY_AND_MOVE(CrashMessage);
  ~CrashMessage();

private:
  std::string m_Outer;
};

/** In a child, what has been printed since the last call. For some readers, that is the only sign of a failure. */
std::string
TakePrintedOutput();

/** The disk, and not the file's format, is at fault. */
class StorageError : public std::system_error
{
public:
  using std::system_error::system_error;
};

/** Throws StorageError if errno shows one. Most writers ignore a failed system call, and leave no other trace. */
void
RequireNoStorageError();

namespace detail
{
/** A child's first answer is one of these, or the errno of a StorageError. Each that starts with Failed comes with a
 * message. Before the answer may come any number of Warned, each with a message. */
constexpr int Succeeded = 0;
constexpr int FailedWithText = -1;
constexpr int Warned = -2;
constexpr int FailedForMemory = -3;
constexpr int Crashed = -4;

using Task = void (*)(const Channel & parent);

Channel
StartChild(Task task);

void
RethrowFailureOf(const Channel & child);

/** A child that ends without a word has been killed. */
[[noreturn]] void
ThrowKilled();

template <typename TValue>
TValue
ReceiveFrom(const Channel & child)
{
  try
  {
    return child.Receive<TValue>();
  }
  catch (const ChannelClosed &)
  {
    ThrowKilled();
  }
}
} // namespace detail

/** \brief Calls the function in a child of the server or, where there is no server, directly. Any thread may call it.
 *
 * The child has the program's memory as it was when the server started. A crash throws ChannelClosed, a StorageError
 * stays one, a lack of memory becomes a HostMemoryError, and any other error becomes a std::runtime_error.
 */
template <typename TResult, typename... TParameters>
TResult
CallIsolated(TResult (*function)(TParameters...), const std::decay_t<TParameters> &... arguments)
{
  if (!HasForkServer())
  {
    return function(arguments...);
  }
  const Channel child = detail::StartChild([](const Channel & parent) {
    const auto                                     called = parent.Receive<TResult (*)(TParameters...)>();
    const std::tuple<std::decay_t<TParameters>...> received{ parent.Receive<std::decay_t<TParameters>>()... };
    if constexpr (std::is_void_v<TResult>)
    {
      std::apply(called, received);
      parent.Send(detail::Succeeded);
    }
    else
    {
      parent.Send(detail::Succeeded, std::apply(called, received));
    }
  });
  try
  {
    child.Send(function, arguments...);
  }
  catch (const ChannelClosed &)
  {
    // The child has said why it stopped listening.
  }
  detail::RethrowFailureOf(child);
  if constexpr (!std::is_void_v<TResult>)
  {
    return detail::ReceiveFrom<TResult>(child);
  }
}
} // namespace itk::ocl::io

#endif
