// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_runtime_WorkerThreads_h
#define OclImaging_runtime_WorkerThreads_h

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace itk::ocl
{
/** Threads that work through numbered pieces, as far as their leader has released them. They outlive their work,
 * because starting a thread costs as much as moving a few megabytes. They are not ITK's pool, as a download can be
 * asked for from inside that. */
class WorkerThreads
{
public:
  WorkerThreads() = default;
  WorkerThreads(const WorkerThreads &) = delete;
  WorkerThreads &
  operator=(const WorkerThreads &) = delete;
  ~WorkerThreads();

  /** Sets the work, of which nothing is released yet. It must not throw. */
  void
  Assign(std::size_t threads, std::size_t pieces, std::function<void(std::size_t piece)> work);

  /** Lets the pieces below the count begin. */
  void
  Release(std::size_t count);

  /** Waits until the pieces below the count are done, or all that are released. */
  void
  Await(std::size_t count = SIZE_MAX);

private:
  void
  Serve();

  std::mutex                       m_Mutex;
  std::condition_variable          m_WorkIsReleased;
  std::condition_variable          m_WorkIsDone;
  std::function<void(std::size_t)> m_Work;
  std::vector<bool>                m_IsDone;
  std::size_t                      m_Released{ 0 };
  std::size_t                      m_Begun{ 0 };
  std::size_t                      m_FirstUndone{ 0 };
  std::size_t                      m_Awaited{ 0 };
  bool                             m_Ends{ false };
  std::vector<std::thread>         m_Threads;
};
} // namespace itk::ocl

#endif
