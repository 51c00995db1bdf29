// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "runtime/WorkerThreads.h"

#include <algorithm>

namespace itk::ocl
{
WorkerThreads::~WorkerThreads()
{
  std::unique_lock lock(m_Mutex);
  m_Ends = true;
  lock.unlock();
  m_WorkIsReleased.notify_all();
  std::for_each(m_Threads.begin(), m_Threads.end(), std::mem_fn(&std::thread::join));
}

void
WorkerThreads::Assign(std::size_t threads, std::size_t pieces, std::function<void(std::size_t)> work)
{
  const std::lock_guard lock(m_Mutex);
  m_Work = std::move(work);
  m_IsDone.assign(pieces, false);
  m_Released = m_Begun = m_FirstUndone = 0;
  while (m_Threads.size() < std::min(threads, pieces))
  {
    m_Threads.emplace_back([this] { this->Serve(); });
  }
}

void
WorkerThreads::Release(std::size_t count)
{
  std::unique_lock  lock(m_Mutex);
  const std::size_t before = m_Released;
  m_Released = std::clamp(count, before, m_IsDone.size());
  const std::size_t added = std::min(m_Released - before, m_Threads.size());
  lock.unlock();
  for (std::size_t piece = 0; piece < added; ++piece)
  {
    m_WorkIsReleased.notify_one();
  }
}

void
WorkerThreads::Await(std::size_t count)
{
  std::unique_lock lock(m_Mutex);
  m_Awaited = std::min(count, m_Released);
  m_WorkIsDone.wait(lock, [this] { return m_FirstUndone >= m_Awaited; });
}

void
WorkerThreads::Serve()
{
  std::unique_lock lock(m_Mutex);
  while (true)
  {
    m_WorkIsReleased.wait(lock, [this] { return m_Begun < m_Released || m_Ends; });
    if (m_Ends)
    {
      return;
    }
    const std::size_t piece = m_Begun++;
    lock.unlock();
    m_Work(piece);
    lock.lock();
    m_IsDone[piece] = true;
    while (m_FirstUndone < m_IsDone.size() && m_IsDone[m_FirstUndone])
    {
      ++m_FirstUndone;
    }
    if (m_FirstUndone >= m_Awaited)
    {
      m_WorkIsDone.notify_one();
    }
  }
}
} // namespace itk::ocl
