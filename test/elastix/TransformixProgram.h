// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef test_elastix_TransformixProgram_h
#define test_elastix_TransformixProgram_h

#include "Images.h"

#include <iterator>
#include <sstream>

namespace itk::ocl::elastix_test
{
inline const std::string onePixelShift =
  "(Transform TranslationTransform)\n(TransformParameters 1 0)\n(Size 4 1)\n(ResultImageFormat mha)\n";

/** Starts with t.txt, which shifts by a pixel, the point file p.txt, and in.mha. */
class Transformix : public apps_test::ProgramTest
{
protected:
  void
  SetUp() override
  {
    ProgramTest::SetUp();
    Save("t.txt", onePixelShift);
    Save("p.txt", "point\n1\n0.25 0\n");
    SaveImage("in.mha", FourPixels, { ScalarType::UInt8 }, { 0, 0, 255, 255 });
  }

  apps_test::Outcome
  Call(const std::string & arguments, const std::string & setup = "") const
  {
    return RunProgram(BuiltProgram("transformix-ocl"), arguments, setup);
  }

  ::testing::AssertionResult
  Works(const std::string & arguments, const std::string & setup = "") const
  {
    const auto outcome = Call(arguments, setup);
    return ::testing::AssertionResult(outcome.Status == 0 && outcome.Errors.empty()) << outcome.Errors;
  }

  /** Expects success and one warning. */
  static void
  ExpectWarning(const apps_test::Outcome & outcome, const std::string & text)
  {
    EXPECT_EQ(outcome.Status, 0);
    EXPECT_EQ(outcome.Errors.find('\n'), outcome.Errors.size() - 1) << outcome.Errors;
    EXPECT_TRUE(Mentions(outcome.Errors, { "warning: ", text }));
  }

  void
  ExpectError(const std::string & arguments,
              const std::string & cause,
              int                 status = 1,
              const std::string & setup = "") const
  {
    const auto outcome = Call(arguments, setup);
    EXPECT_EQ(outcome.Status, status) << arguments;
    EXPECT_EQ(outcome.Errors.find('\n'), outcome.Errors.size() - 1) << outcome.Errors;
    EXPECT_TRUE(Mentions(outcome.Errors, { cause }));
    EXPECT_FALSE(fs::exists("out")) << arguments;
  }
};

/** The numbers of one column of a point listing. */
inline Numbers
ColumnOf(const fs::path & file, const std::string & name)
{
  const std::string text = Load(file);
  Numbers           numbers;
  for (auto at = text.find(name + " = ["); at != std::string::npos; at = text.find(name + " = [", at + 1))
  {
    std::istringstream column(text.substr(at + name.size() + 4, 100));
    numbers.insert(numbers.end(), std::istream_iterator<double>(column), {});
  }
  return numbers;
}
} // namespace itk::ocl::elastix_test

#endif
