// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "TransformixProgram.h"

namespace itk::ocl::elastix_test
{
namespace
{
class Limits : public Transformix
{
protected:
  void
  SetUp() override
  {
    Transformix::SetUp();
#ifdef __SANITIZE_ADDRESS__
    GTEST_SKIP() << "AddressSanitizer cannot start under ulimit -v";
#endif
  }
};

TEST_F(Limits, ALargeFileThatIsNotTextIsRefusedAtItsStart)
{
  Save("file.txt", "(Transform File)(TransformFileName image.tfm)");
  for (const auto & [name, given] : { std::pair("image.raw", "image.raw"), std::pair("image.tfm", "file.txt") })
  {
    Save(name, "");
    fs::resize_file(name, 1'000'000'000);
    ExpectError(std::string("-def p.txt -out out -tp ") + given, "this is not text", 1, "ulimit -v 1000000;");
  }
}

TEST_F(Limits, AShortageOfMemoryNamesTheResult)
{
  Save("t.txt", Replace(onePixelShift, "Size 4 1", "Size 200000 200000"));
  ExpectError("-tp t.txt -jac all -out out --host-memory 1T",
              "cannot compute 'spatialJacobian.mha' of 200000x200000 pixels: there is not enough host memory",
              1,
              "ulimit -v 16000000;");
}

TEST_F(Limits, AResultThatExceedsTheDiskIsRefusedAtOnce)
{
  if (fs::space(".").available > 1'000'000'000'000)
  {
    GTEST_SKIP() << "this disk has room for the largest 2D result";
  }
  Save("t.txt", Replace(onePixelShift, "Size 4 1", "Size 262000 262000"));
  ExpectError("-tp t.txt -jacmat all -out out", "the disk has room for", 1, "ulimit -f 100000;");
}

TEST_F(Limits, AShortageOfMemoryNamesThePoints)
{
  Save("p.txt", "point\n1\n" + std::string(1 << 16, '\n'));
  fs::resize_file("p.txt", 1 << 30);
  for (const std::string flag : { "-def", "-definv" })
  {
    ExpectError("-tp t.txt -out out " + flag + " p.txt", "cannot map the points of 'p.txt'", 1, "ulimit -v 1000000;");
  }
}
} // namespace
} // namespace itk::ocl::elastix_test
