// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef Resources_h
#define Resources_h

#include <gtest/gtest.h>

#include <filesystem>
#include <string>

/** \file
 * The programs and files that tests need. No path is compiled in, so the tests also run on another machine. Each
 * function returns an absolute path, or throws an error that says what is missing and how to get it. */

namespace test
{
/** The running program's file. Call this before any test changes the current folder. */
std::string
LocateTestProgram(const char * commandName);

/** One of this project's programs, such as "itkocl". */
std::string
BuiltProgram(const std::string & name);

/** Any other file or folder of the build, such as "share/presets". */
std::filesystem::path
BuiltFile(const std::string & name);

/** A program on the PATH, such as "elastix". */
std::string
InstalledProgram(const std::string & name);

/** The ch2 brain of the mricron-data package. */
std::filesystem::path
BrainFile();

bool
HasTestData();

/** A file or folder within the folder that ITK_OCL_TEST_DATA names. */
std::filesystem::path
TestData(const std::string & name);

/** What to tell the user who lacks that file or folder. */
std::string
DescribeMissingData(const std::string & name);
} // namespace test

/** Skips the test, and says that it needs `name`, if ITK_OCL_TEST_DATA is not set. */
#define SKIP_WITHOUT_TEST_DATA(name)                     \
  do                                                     \
  {                                                      \
    if (!::test::HasTestData())                          \
    {                                                    \
      GTEST_SKIP() << ::test::DescribeMissingData(name); \
    }                                                    \
  } while (false)

#endif
