// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef test_elastix_Support_h
#define test_elastix_Support_h

#include "apps/ProgramTest.h"

namespace itk::ocl::elastix_test
{
namespace fs = std::filesystem;
using ::test::BuiltFile;
using ::test::BuiltProgram;
using ::test::ErrorOf;
using ::test::InstalledProgram;
using ::test::Mentions;
using ::test::TestData;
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
} // namespace itk::ocl::elastix_test

#endif
