// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef Simulation_h
#define Simulation_h

#include <string>

namespace test
{
/** Shell text that makes the program after it see only the simulated GPU of the profile. */
std::string
UnderProfile(const std::string & profile);

/** Whether this process runs under the profile. If not, it runs the current test in one that does, and expects that
 * to pass, because OpenCL finds its devices only once. */
bool
RunsUnder(const std::string & profile);

/** Whether the chosen device is a simulated GPU, whose speed says nothing. */
bool
IsSimulated();
} // namespace test

/** Goes on with the test only in a process that has the profile. */
#define CONTINUE_UNDER(profile)      \
  do                                 \
  {                                  \
    if (!::test::RunsUnder(profile)) \
    {                                \
      return;                        \
    }                                \
  } while (false)

#endif
