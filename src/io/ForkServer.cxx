// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/ForkServer.h"

#include "io/Messages.h"
#include "io/TemporaryFolder.h"
#include "io/Warnings.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iostream>

namespace itk::ocl::io
{
namespace
{
pid_t serverProcess = 0;
int   socketToServer = -1;
// In a child.
int socketToParent = -1;
int printedOutput = -1;
/** Never destroyed, because a library may call exit(). */
std::string & crashMessage = *new std::string;

/** With which the server ends its children. */
constexpr int stopSignal = SIGUSR1;

std::array<int, 2>
OpenSocketPair()
{
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0)
  {
    throw std::system_error(errno, std::generic_category(), "cannot open a socket");
  }
  return ends;
}

/** A task, with the socket that its child talks on. */
struct Request
{
  Request()
  {
    Message.msg_iov = &Content;
    Message.msg_iovlen = 1;
    Message.msg_control = Control.data();
    Message.msg_controllen = Control.size();
  }
  ITK_DISALLOW_COPY_AND_MOVE(Request);

  detail::Task Task{};
  iovec        Content{ &Task, sizeof(Task) };
  msghdr       Message{};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> Control{};
};

bool
IsStorageError(int code)
{
  return code == ENOSPC || code == EDQUOT || code == EFBIG || code == EIO || code == ENAMETOOLONG || code == EROFS ||
         code == EMFILE || code == ENFILE;
}

extern "C" void
ExitAfterCrash(int)
{
  // Some readers and writers crash on a full disk, or on a failed allocation.
  const bool isShortOfMemory = errno == ENOMEM && !MemoryAllowance::IsAnyInForce();
  const int  outcome = IsStorageError(errno) || isShortOfMemory ? errno
                       : crashMessage.empty()                   ? detail::Crashed
                                                                : detail::FailedWithText;
  send(socketToParent, &outcome, sizeof(outcome), MSG_NOSIGNAL);
  if (const std::size_t length = crashMessage.size(); outcome == detail::FailedWithText)
  {
    send(socketToParent, &length, sizeof(length), MSG_NOSIGNAL);
    send(socketToParent, crashMessage.data(), length, MSG_NOSIGNAL);
  }
  _exit(EXIT_FAILURE);
}

void
ReportCrashes()
{
  // The handler needs a stack of its own when a reader has used up the process's.
  static std::array<char, 1 << 16> stack;
  stack_t                          alternate{};
  alternate.ss_sp = stack.data();
  alternate.ss_size = stack.size();
  sigaltstack(&alternate, nullptr);
  struct sigaction action = {};
  action.sa_handler = ExitAfterCrash;
  action.sa_flags = SA_ONSTACK;
  for (const int crash : { SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP })
  {
    sigaction(crash, &action, nullptr);
  }
  std::atexit([] { ExitAfterCrash(0); });
}

void
MaskStopSignal(int how)
{
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, stopSignal);
  sigprocmask(how, &signals, nullptr);
}

void
CollectPrintedOutput()
{
  // A pipe works when the disk is full. It does not block, so what it cannot hold is dropped.
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0)
  {
    throw std::system_error(errno, std::generic_category(), "cannot open a pipe");
  }
  fcntl(ends[0], F_SETFL, O_NONBLOCK);
  fcntl(ends[1], F_SETFL, O_NONBLOCK);
  printedOutput = ends[0];
  dup2(ends[1], STDOUT_FILENO);
  dup2(ends[1], STDERR_FILENO);
}

void
RunTask(detail::Task task, const Channel & parent)
{
  try
  {
    const WarningScope warnings([&](const std::string & warning) { parent.Send(detail::Warned, warning); });
    CollectPrintedOutput();
    errno = 0;
    task(parent);
  }
  catch (const StorageError & error)
  {
    parent.Send(error.code().value());
  }
  catch (const std::exception & error)
  {
    parent.Send(IsMemoryError(error) ? detail::FailedForMemory : detail::FailedWithText, DescribeError(error));
  }
}

[[noreturn]] void
RunChild(detail::Task task, int socket)
{
  MaskStopSignal(SIG_UNBLOCK);
  socketToParent = socket;
  ReportCrashes();
  try
  {
    RunTask(task, Channel(socket, true));
  }
  catch (...)
  {
    // The parent has gone. The exception must not reach the copy of its stack.
    _exit(EXIT_FAILURE);
  }
  _exit(EXIT_SUCCESS);
}

[[noreturn]] void
Serve(int requests)
{
  setpgid(0, 0);
  std::signal(stopSignal, SIG_DFL);
  MaskStopSignal(SIG_BLOCK);
  // With SIGCHLD ignored, children leave no zombies. If another of these ended a child before the program, that would
  // take its file for damaged.
  for (const int ignored : { SIGCHLD, SIGHUP, SIGINT, SIGTERM })
  {
    std::signal(ignored, SIG_IGN);
  }
  for (ssize_t received = 1; received > 0 || (received < 0 && errno == EINTR);)
  {
    Request request;
    received = recvmsg(requests, &request.Message, 0);
    if (const cmsghdr * const header = received > 0 ? CMSG_FIRSTHDR(&request.Message) : nullptr)
    {
      int socket = -1;
      std::memcpy(&socket, CMSG_DATA(header), sizeof(socket));
      const pid_t child = fork();
      if (child == 0)
      {
        close(requests);
        RunChild(request.Task, socket);
      }
      if (const int cause = errno; child < 0)
      {
        send(socket, &cause, sizeof(cause), MSG_NOSIGNAL);
      }
      close(socket);
    }
  }
  killpg(getpid(), stopSignal);
  while (wait(nullptr) > 0 || errno == EINTR)
  {}
  _exit(EXIT_SUCCESS);
}
} // namespace

void
StartForkServer()
{
  // A socket must not take the number of a standard stream that is closed.
  int nowhere = 0;
  while (nowhere >= 0 && nowhere <= STDERR_FILENO)
  {
    nowhere = open("/dev/null", O_RDWR);
  }
  const auto [ours, theirs] = OpenSocketPair();
  // A parent that ignores this signal passes that on, and no process could then be waited for.
  std::signal(SIGCHLD, SIG_DFL);
  // Or each child would hold a copy of what is still to be printed.
  std::fflush(nullptr);
  serverProcess = fork();
  if (serverProcess < 0)
  {
    throw std::system_error(errno, std::generic_category(), "cannot start a process for the files");
  }
  if (serverProcess == 0)
  {
    close(ours);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    Serve(theirs);
  }
  close(theirs);
  close(nowhere);
  fcntl(ours, F_SETFD, FD_CLOEXEC);
  socketToServer = ours;
  std::atexit(StopForkServer);
}

void
StopForkServer()
{
  if (HasForkServer())
  {
    shutdown(socketToServer, SHUT_RDWR);
    while (waitpid(serverProcess, nullptr, 0) < 0 && errno == EINTR)
    {}
  }
}

bool
HasForkServer()
{
  return socketToServer >= 0;
}

bool
IsIsolated()
{
  return socketToParent >= 0;
}

CrashMessage::CrashMessage(std::string text)
  : m_Outer(std::move(text))
{
  if (IsIsolated())
  {
    crashMessage.swap(m_Outer);
  }
}

CrashMessage::~CrashMessage()
{
  if (IsIsolated())
  {
    crashMessage.swap(m_Outer);
  }
}

std::string
TakePrintedOutput()
{
  std::string output;
  if (printedOutput >= 0)
  {
    std::fflush(nullptr);
    std::array<char, 4096> block{};
    for (ssize_t count = 0; (count = read(printedOutput, block.data(), block.size())) > 0;)
    {
      output.append(block.data(), count);
    }
    // A full pipe leaves the streams in a failed state.
    std::cout.clear();
    std::cerr.clear();
  }
  return output;
}

void
RequireNoStorageError()
{
  if (IsStorageError(errno))
  {
    throw StorageError(errno, std::generic_category());
  }
}

void
detail::RethrowFailureOf(const Channel & child)
{
  int outcome = ReceiveFrom<int>(child);
  for (; outcome == Warned; outcome = ReceiveFrom<int>(child))
  {
    Warn(ReceiveFrom<std::string>(child));
  }
  switch (outcome)
  {
    case Succeeded:
      return;
    case FailedWithText:
      throw std::runtime_error(ReceiveFrom<std::string>(child));
    case FailedForMemory:
      throw HostMemoryError(ReceiveFrom<std::string>(child));
    case ENOMEM:
      throw HostMemoryError(DescribeError(std::bad_alloc()));
    case Crashed:
      throw ChannelClosed("the process that handles the file has crashed");
    default:
      throw StorageError(outcome, std::generic_category());
  }
}

void
detail::ThrowKilled()
{
  throw HostMemoryError("the process that handles the file was killed, as happens when memory runs out: " +
                        DescribeMemoryBound());
}

Channel
detail::StartChild(Task task)
{
  const auto [ours, theirs] = OpenSocketPair();
  Request request;
  request.Task = task;
  cmsghdr * const header = CMSG_FIRSTHDR(&request.Message);
  header->cmsg_len = CMSG_LEN(sizeof(theirs));
  header->cmsg_level = SOL_SOCKET;
  header->cmsg_type = SCM_RIGHTS;
  std::memcpy(CMSG_DATA(header), &theirs, sizeof(theirs));
  const int error = sendmsg(socketToServer, &request.Message, MSG_NOSIGNAL) < 0 ? errno : 0;
  close(theirs);
  if (error != 0)
  {
    close(ours);
    DeferInterruption().unlock();
    throw std::system_error(error, std::generic_category(), "the process for the files has ended");
  }
  return { ours, false };
}
} // namespace itk::ocl::io
