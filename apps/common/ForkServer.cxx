// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "common/ForkServer.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <system_error>

namespace itk::ocl::apps
{
namespace
{
int socketToServer = -1;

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
struct Order
{
  Order()
  {
    Message.msg_iov = &Content;
    Message.msg_iovlen = 1;
    Message.msg_control = Control.data();
    Message.msg_controllen = Control.size();
  }
  Order(const Order &) = delete;
  Order &
  operator=(const Order &) = delete;

  ForkServer::Task Task{};
  iovec            Content{ &Task, sizeof(Task) };
  msghdr           Message{};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> Control{};
};

[[noreturn]] void
RunAndExit(ForkServer::Task task, int socket)
{
  try
  {
    task(Channel(socket));
    _exit(EXIT_SUCCESS);
  }
  catch (...)
  {
    _exit(EXIT_FAILURE);
  }
}

[[noreturn]] void
Serve(int orders)
{
  const int nowhere = open("/dev/null", O_WRONLY);
  dup2(nowhere, STDOUT_FILENO);
  dup2(nowhere, STDERR_FILENO);
  // The children then leave no zombies.
  std::signal(SIGCHLD, SIG_IGN);
  // These reach the whole group. If they ended a task first, the program would take its file for damaged.
  for (const int interruption : { SIGINT, SIGTERM, SIGHUP })
  {
    std::signal(interruption, SIG_IGN);
  }
  while (true)
  {
    Order                 order;
    const ssize_t         received = recvmsg(orders, &order.Message, 0);
    const cmsghdr * const header = received > 0 ? CMSG_FIRSTHDR(&order.Message) : nullptr;
    if (header)
    {
      int socket = -1;
      std::memcpy(&socket, CMSG_DATA(header), sizeof(socket));
      if (fork() == 0)
      {
        close(orders);
        RunAndExit(order.Task, socket);
      }
      close(socket);
    }
    else if (received == 0 || (received < 0 && errno != EINTR))
    {
      _exit(EXIT_SUCCESS);
    }
  }
}
} // namespace

ForkServer::ForkServer()
{
  const auto [ours, theirs] = OpenSocketPair();
  // Or each child would hold a copy of what is still to be printed.
  std::fflush(nullptr);
  m_Process = fork();
  if (m_Process < 0)
  {
    throw std::system_error(errno, std::generic_category(), "cannot start a process for the files");
  }
  close(m_Process == 0 ? ours : theirs);
  if (m_Process == 0)
  {
    Serve(theirs);
  }
  socketToServer = ours;
}

ForkServer::~ForkServer()
{
  shutdown(socketToServer, SHUT_RDWR);
  close(socketToServer);
  socketToServer = -1;
  waitpid(m_Process, nullptr, 0);
}

bool
ForkServer::IsRunning()
{
  return socketToServer >= 0;
}

Channel
ForkServer::Start(Task task)
{
  const auto [ours, theirs] = OpenSocketPair();
  Order order;
  order.Task = task;
  cmsghdr * const header = CMSG_FIRSTHDR(&order.Message);
  header->cmsg_len = CMSG_LEN(sizeof(theirs));
  header->cmsg_level = SOL_SOCKET;
  header->cmsg_type = SCM_RIGHTS;
  std::memcpy(CMSG_DATA(header), &theirs, sizeof(theirs));
  const int error = sendmsg(socketToServer, &order.Message, MSG_NOSIGNAL) < 0 ? errno : 0;
  close(theirs);
  if (error != 0)
  {
    close(ours);
    throw std::system_error(error, std::generic_category(), "the process for the files has ended");
  }
  return Channel(ours);
}
} // namespace itk::ocl::apps
