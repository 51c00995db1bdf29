// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef test_registration_ElastixProgram_h
#define test_registration_ElastixProgram_h

#include "apps/ProgramTest.h"
#include "io/ReadImage.h"
#include "io/WriteImage.h"
#include "registration/Phantom.h"

#include <fstream>
#include <set>

namespace test::registration
{
namespace fs = std::filesystem;
namespace io = ocl::io;
using ocl::apps_test::Load;
using ocl::apps_test::Outcome;
using ocl::apps_test::Save;

using Names = std::set<std::string>;

inline Names
NamesIn(const fs::path & folder)
{
  Names names;
  for (const auto & entry : fs::directory_iterator(folder))
  {
    names.insert(entry.path().filename());
  }
  return names;
}

inline std::vector<double>
PixelsOf(const fs::path & file, unsigned int component = 0)
{
  const io::AnyImage  image = io::ReadImage(file);
  std::vector<double> values(image.GetNumberOfPixels());
  image.GetComponent(component, values.data());
  return values;
}

/** The bytes of each file below a folder, but for the logs. */
inline std::map<fs::path, std::string>
ResultsIn(const fs::path & folder)
{
  std::map<fs::path, std::string> files;
  for (const auto & entry : fs::recursive_directory_iterator(folder))
  {
    if (entry.path().extension() != ".log")
    {
      files[entry.path().lexically_relative(folder)] = entry.is_regular_file() ? Load(entry) : "";
    }
  }
  return files;
}

/** Starts in a folder with fixed.mha, moving.mha and rigid.txt. */
class ElastixProgram : public ocl::apps_test::ProgramTest
{
protected:
  void
  SetUp() override
  {
    ProgramTest::SetUp();
    const io::AnyGrid grid{ { 64, 1, -32, { 1, 0 } }, { 60, 1, -30, { 0, 1 } } };
    for (const auto & [name, shift] : { std::pair("fixed.mha", 3.0), std::pair("moving.mha", 0.0) })
    {
      Picture picture({ 64, 60 }, { 1, 1 });
      picture.Fill([shift = shift](const Coordinates & point) { return Phantom({ point[0] + shift, point[1] }); });
      io::AnyImage image(grid, { ocl::ScalarType::Float32 });
      image.SetComponent(0, picture.pixels.data());
      io::WriteImage(image, name, {});
    }
    Stage("rigid").Write("rigid.txt");
  }

  Outcome
  Elastix(const std::string & arguments, const std::string & setup = "") const
  {
    return RunProgram(BuiltProgram("elastix-ocl"), arguments, setup);
  }

  /** It writes to the current folder. Version 5.0 finds the earlier stages only if it runs in theirs. */
  Outcome
  RealTransformix(const fs::path & transform, const std::string & flag, const fs::path & value) const
  {
    const auto quote = [](const fs::path & path) { return " '" + fs::absolute(path).string() + "' "; };
    return RunProgram(InstalledProgram("transformix"),
                      "-tp " + transform.filename().string() + " -out" + quote(".") + flag +
                        (value == "all" ? " all" : quote(value)),
                      "env -C" + quote(transform.parent_path()));
  }

  /** Of real transformix, between the points that it maps and those of the other file. */
  double
  MeanMiss(const std::string & transform,
           const std::string & fixedPoints,
           const std::string & movingPoints,
           unsigned int        dimension) const
  {
    EXPECT_EQ(RealTransformix(transform, "-def", fixedPoints).Status, 0);
    const auto    wanted = itk::OclPointFile::Read(movingPoints, dimension).Points;
    std::ifstream lines("outputpoints.txt");
    double        sum = 0;
    for (const std::vector<double> & point : wanted)
    {
      std::string line;
      std::getline(lines, line);
      std::istringstream numbers(line.substr(line.find("OutputPoint = [") + 15));
      double             squares = 0;
      for (const double coordinate : point)
      {
        double found = NAN;
        numbers >> found;
        squares += std::pow(found - coordinate, 2);
      }
      sum += std::sqrt(squares);
    }
    return sum / wanted.size();
  }

  const std::string pair = "-f fixed.mha -m moving.mha ";
};
} // namespace test::registration

#endif
