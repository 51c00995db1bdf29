// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "support/Resources.h"

#include "itksys/SystemTools.hxx"

#include <cstdlib>
#include <stdexcept>
#include <vector>

namespace test
{
namespace
{
namespace fs = std::filesystem;

fs::path testProgram;
fs::path firstFolder;

/** A relative path counts from the folder in which the tests were started. Empty if the variable is not set. */
fs::path
PathFromVariable(const char * name)
{
  const char * const value = std::getenv(name);
  return value && *value ? firstFolder / value : fs::path();
}

fs::path
FindInBuild(const std::string & name, const std::string & howToMake)
{
  std::vector<std::string> folders;
  itksys::SystemTools::GetPath(folders, "ITK_OCL_TEST_PATH");
  folders.push_back(testProgram.parent_path());
  folders.push_back(testProgram.parent_path().parent_path());
  std::string searched;
  for (const std::string & folder : folders)
  {
    if (const fs::path file = firstFolder / folder / name; fs::exists(file))
    {
      return fs::canonical(file);
    }
    searched += (searched.empty() ? "" : ", ") + folder;
  }
  throw std::runtime_error(name + " is in none of these folders: " + searched + ". " + howToMake +
                           " To move the tests, take the build's bin, lib and share folders together.");
}
} // namespace

std::string
LocateTestProgram(const char * commandName)
{
  firstFolder = fs::current_path();
  testProgram = fs::canonical(itksys::SystemTools::FindProgram(commandName));
  return testProgram;
}

std::string
BuiltProgram(const std::string & name)
{
  return FindInBuild(name, "Build the target " + name + ".");
}

fs::path
BuiltFile(const std::string & name)
{
  return FindInBuild(name, "Build the project.");
}

std::string
InstalledProgram(const std::string & name)
{
  std::string file = itksys::SystemTools::FindProgram(name);
  if (file.empty())
  {
    throw std::runtime_error(name + " is not on the PATH. On Debian, scripts/install-packages installs it.");
  }
  return file;
}

fs::path
BrainFile()
{
  const fs::path named = PathFromVariable("ITK_OCL_TEST_BRAIN");
  fs::path       file = named.empty() ? "/usr/share/mricron/templates/ch2.nii.gz" : named;
  if (!fs::exists(file))
  {
    throw std::runtime_error(
      file.string() + " is missing. Install Debian's mricron-data, or set ITK_OCL_TEST_BRAIN to its ch2.nii.gz.");
  }
  return file;
}

bool
HasTestData()
{
  return !PathFromVariable("ITK_OCL_TEST_DATA").empty();
}

fs::path
TestData(const std::string & name)
{
  fs::path file = PathFromVariable("ITK_OCL_TEST_DATA") / name;
  if (!HasTestData() || !fs::exists(file))
  {
    throw std::runtime_error(DescribeMissingData(name));
  }
  return file;
}

std::string
DescribeMissingData(const std::string & name)
{
  const std::string state = HasTestData() ? PathFromVariable("ITK_OCL_TEST_DATA").string() : "not set";
  return "This test needs " + name + " in the folder that ITK_OCL_TEST_DATA names, which is " + state +
         ". docs/testing.md says where to get the data.";
}
} // namespace test
