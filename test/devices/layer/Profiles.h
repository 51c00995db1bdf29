// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef Profiles_h
#define Profiles_h

#define CL_TARGET_OPENCL_VERSION 120
#pragma GCC visibility push(default)
#include <CL/cl.h>
#pragma GCC visibility pop

#include <array>
#include <string>

namespace test::devices
{
/** What a simulated GPU offers. The defaults are the least that OpenCL 1.2 allows a device of the full profile. */
struct Profile
{
  std::string                name{ "OpenCL 1.2 minimum" };
  std::string                version{ "OpenCL 1.2" };
  cl_uint                    computeUnits{ 1 };
  std::size_t                largestGroup{ 1 };
  std::array<std::size_t, 3> itemSizes{ 1, 1, 1 };
  /** A driver lowers this for a kernel that needs many registers. Here it does so for every kernel. */
  std::size_t largestGroupOfKernel{ 1 };

  cl_ulong    globalBytes{ 512 << 20 };
  cl_ulong    largestAllocation{ 128 << 20 };
  cl_ulong    localBytes{ 32 << 10 };
  cl_ulong    constantBytes{ 64 << 10 };
  cl_uint     constantArguments{ 8 };
  std::size_t parameterBytes{ 1024 };
  cl_uint     baseAlignmentBits{ 1024 };
  /** Such a GPU shares a buffer of the host only if it starts at a page and fills its last cache line. */
  bool hasUnifiedMemory{ false };

  /** The newest OpenCL C, as -cl-std spells it. */
  std::string language{ "1.2" };
  bool        hasDouble{ false };
  bool        hasLongAtomics{ false };
  bool        hasDenormals{ false };
  bool        isEmbedded{ false };
  bool        hasLongs{ true };
  bool        hasCompiler{ true };

  /** Faults of a driver: it rejects every program, or every launch. */
  bool buildsNothing{ false };
  bool launchesNothing{ false };
};

/** The profile that ITK_OCL_TEST_PROFILE names. Ends the program if it names none. */
const Profile &
ChosenProfile();
} // namespace test::devices

#endif
