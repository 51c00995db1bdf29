// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef test_apps_RunningProgram_h
#define test_apps_RunningProgram_h

#include <sys/types.h>

#include <string>

namespace itk::ocl::apps_test
{
/** A program that runs while the test goes on, in a process group of its own, with fall-back forbidden. */
class RunningProgram
{
public:
  enum class Stderr : bool
  {
    Pipe,
    Terminal
  };

  struct End
  {
    int         WaitStatus{};
    double      PeakBytes{}; ///< Of resident memory.
    std::string Errors;
  };

  /** `setup` is shell text that ends in ";". */
  RunningProgram(const std::string & command, Stderr errors = Stderr::Pipe, const std::string & setup = "");
  RunningProgram(const RunningProgram &) = delete;
  RunningProgram &
  operator=(const RunningProgram &) = delete;
  ~RunningProgram();

  /** Suspends it once a hidden folder holds a file of at least that size. False if it ends first. */
  bool
  SuspendOnceItHasWritten(std::size_t bytes) const;

  void
  Signal(int signal) const;

  /** As a terminal does. */
  void
  SignalGroup(int signal) const;

  End
  Wait();

private:
  pid_t m_Process{};
  int   m_Errors{};
};

/** A MetaImage of float32 zeros that takes no room on the disk. */
void
WriteSparseImage(const std::string & mhaFile, std::size_t width, std::size_t height, std::size_t depth);
} // namespace itk::ocl::apps_test

#endif
