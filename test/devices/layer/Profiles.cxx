// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Profiles.h"

#include <cstdio>
#include <cstdlib>
#include <map>

namespace test::devices
{
namespace
{
// docs/testing.md gives the sources of the figures. No source gives largestGroupOfKernel, which depends on the kernel.

void
SetGroups(Profile & profile, std::size_t largest, std::size_t side, std::size_t largestOfKernel)
{
  profile.largestGroup = largest;
  profile.itemSizes = { side, side, side };
  profile.largestGroupOfKernel = largestOfKernel;
}

Profile
AppleM1()
{
  Profile profile{ "Apple M1", "OpenCL 1.2", 8 };
  SetGroups(profile, 256, 256, 64);
  profile.globalBytes = 11453251584;
  profile.largestAllocation = 2147483648;
  profile.constantBytes = 1073741824;
  profile.constantArguments = 31;
  profile.parameterBytes = 4096;
  profile.baseAlignmentBits = 32768;
  profile.hasUnifiedMemory = true;
  return profile;
}

Profile
IntelUhd()
{
  Profile profile{ "Intel(R) Graphics [0x46d1]", "OpenCL 3.0 NEO", 24 };
  SetGroups(profile, 512, 512, 256);
  profile.globalBytes = 3327766528;
  profile.largestAllocation = 1073741824;
  profile.localBytes = 65536;
  profile.constantBytes = 1073741824;
  profile.parameterBytes = 2048;
  profile.hasUnifiedMemory = true;
  profile.hasLongAtomics = true;
  profile.hasDenormals = true;
  return profile;
}

Profile
AmdRx570()
{
  Profile profile{ "AMD Radeon RX 570", "OpenCL 2.0 AMD-APP (3380.4)", 32 };
  SetGroups(profile, 256, 1024, 256);
  profile.globalBytes = 8589934592;
  profile.largestAllocation = 7301444403;
  profile.localBytes = 65536;
  profile.constantBytes = 7301444403;
  profile.baseAlignmentBits = 2048;
  profile.language = "2.0";
  profile.hasDouble = true;
  profile.hasLongAtomics = true;
  return profile;
}

Profile
EmbeddedMinimum(bool hasLongs)
{
  Profile profile{ "OpenCL 1.2 embedded minimum" };
  profile.localBytes = 1024;
  profile.constantBytes = 1024;
  profile.constantArguments = 4;
  profile.parameterBytes = 256;
  profile.isEmbedded = true;
  profile.hasLongs = hasLongs;
  return profile;
}

std::map<std::string, Profile>
ListProfiles()
{
  std::map<std::string, Profile> all{
    { "apple-m1", AppleM1() }, { "intel-uhd", IntelUhd() }, { "amd-rx570", AmdRx570() }, { "minimum", {} }
  };

  // Each of the rest is the minimum with one peculiarity, for the test of that.
  const auto add = [&all](const std::string & name) -> Profile & { return all[name] = { name }; };
  SetGroups(add("narrow-groups"), 256, 1, 256);
  all["narrow-groups"].itemSizes = { 8, 2, 1 };
  SetGroups(add("serial-kernels"), 256, 256, 1);
  all["serial-kernels"].computeUnits = 8;
  all["embedded"] = EmbeddedMinimum(false);
  all["embedded-with-longs"] = EmbeddedMinimum(true);
  add("no-compiler").hasCompiler = false;
  add("failing-builds").buildsNothing = true;
  add("failing-launches").launchesNothing = true;
  return all;
}

Profile
FindProfile(const char * name)
{
  std::string names;
  for (const auto & [key, profile] : ListProfiles())
  {
    if (name && key == name)
    {
      return profile;
    }
    names += ' ' + key;
  }
  std::fprintf(stderr, "The device layer needs ITK_OCL_TEST_PROFILE to be one of:%s\n", names.c_str());
  std::_Exit(EXIT_FAILURE);
}
} // namespace

const Profile &
ChosenProfile()
{
  // OpenCL is still called during exit.
  static const auto * const profile = new Profile(FindProfile(std::getenv("ITK_OCL_TEST_PROFILE")));
  return *profile;
}
} // namespace test::devices
