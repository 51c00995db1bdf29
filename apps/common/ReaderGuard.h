// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_common_ReaderGuard_h
#define apps_common_ReaderGuard_h

#include <array>
#include <csignal>
#include <string>

namespace itk::ocl::apps
{
/** \brief Keeps the libraries behind ITK's readers to one line of error, while it lives.
 *
 * They print their complaints, which for some is the only sign of a failure, and a few crash on a damaged header. The
 * guard collects what they print, and turns a crash into `crashMessage` and exit status 1. Its effect is process-wide,
 * so only one may exist at a time.
 */
class ReaderGuard
{
public:
  explicit ReaderGuard(const std::string & crashMessage);
  ReaderGuard(const ReaderGuard &) = delete;
  ReaderGuard &
  operator=(const ReaderGuard &) = delete;
  ~ReaderGuard();

  /** What has been printed since the last call. */
  std::string
  TakeOutput();

private:
  static constexpr std::array CrashSignals{ SIGABRT, SIGBUS, SIGFPE, SIGSEGV };

  int                                               m_Collected{};
  int                                               m_StandardOutput{};
  std::array<struct sigaction, CrashSignals.size()> m_PreviousActions{};
};
} // namespace itk::ocl::apps

#endif
