// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Programs.h"

#include "itkImageFileReader.h"
#include "itkImageFileWriter.h"

#include <fstream>

namespace test
{
void
OutsideProgramTest::SetUp()
{
  FactoryTest::SetUp();
  std::string folder = std::filesystem::absolute(std::filesystem::temp_directory_path() / "ocl-factories-XXXXXX");
  ASSERT_NE(mkdtemp(folder.data()), nullptr);
  m_Folder = folder;
  std::filesystem::current_path(m_Folder);
}

void
OutsideProgramTest::TearDown()
{
  std::filesystem::current_path(m_PreviousFolder);
  std::filesystem::remove_all(m_Folder);
}

std::string
OutsideProgramTest::Shell(const std::string & line, bool succeeds)
{
  const std::string command =
    "unset ITK_AUTOLOAD_PATH ITK_OCL_MIN_PIXELS; "
    "export ITK_GLOBAL_DEFAULT_NUMBER_OF_THREADS=2 ITK_OCL_LOG=1 ITK_OCL_FALLBACK=forbid ITK_OCL_DEVICE=" +
    itk::OclRuntime::GetDeviceSelector() + "; (" + line + ") >printed.txt 2>&1";
  const int          status = std::system(command.c_str());
  std::ostringstream printed;
  printed << std::ifstream("printed.txt").rdbuf();
  EXPECT_EQ(status == 0, succeeds) << line << '\n' << printed.str();
  return printed.str();
}

int
OutsideProgramTest::DeviceRuns(const std::string & log, const std::string & filter)
{
  const std::string line = "[ocl] Ocl" + filter + "ImageFilter on " + itk::OclRuntime::GetDevice().Name;
  int               runs = 0;
  for (std::size_t at = log.find(line); at != std::string::npos; at = log.find(line, at + 1))
  {
    ++runs;
  }
  return runs;
}

std::vector<double>
OutsideProgramTest::NumbersAfter(const std::string & text, const std::string & label)
{
  EXPECT_TRUE(Mentions(text, { label }));
  std::string rest = text.substr(text.find(label) + label.size());
  std::replace(rest.begin(), rest.end(), ',', ' ');
  std::istringstream numbers(rest);
  return { std::istream_iterator<double>(numbers), {} };
}

FloatVolume::Pointer
OutsideProgramTest::ReadVolume(const std::string & file)
{
  return itk::ReadImage<FloatVolume>(file);
}

void
OutsideProgramTest::WriteBrainPair()
{
  const FloatVolume::Pointer brain = ReadBrain();
  brain->GetMetaDataDictionary().Clear();
  itk::WriteImage(brain, "fixed.mha");
  brain->SetOrigin(brain->GetOrigin() + FloatVolume::SpacingType(Shift.data()));
  itk::WriteImage(brain, "moving.mha");
}
} // namespace test
