// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef test_elastix_Support_h
#define test_elastix_Support_h

#include "apps/ProgramTest.h"

#include <cstdlib>

namespace itk::ocl::elastix_test
{
namespace fs = std::filesystem;
using ::test::ErrorOf;
using ::test::Mentions;
using apps_test::Load;
using apps_test::Save;

inline std::string
Replace(std::string text, const std::string & part, const std::string & replacement)
{
  for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + replacement.size()))
  {
    text.replace(at, part.size(), replacement);
  }
  return text;
}

/** Empty where there is no test data. */
inline fs::path
DataFolder()
{
  const char * const folder = std::getenv("ITK_OCL_TEST_DATA");
  return folder ? folder : "";
}

constexpr const char * WithoutData = "ITK_OCL_TEST_DATA is not set";
} // namespace itk::ocl::elastix_test

#endif
