// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef test_registration_ElastixProgram_h
#define test_registration_ElastixProgram_h

#include "apps/ProgramTest.h"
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

inline std::set<std::string>
NamesIn(const fs::path & folder)
{
  std::set<std::string> names;
  for (const auto & entry : fs::directory_iterator(folder))
  {
    names.insert(entry.path().filename());
  }
  return names;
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

  /** Of real transformix, between the points that it maps and those of the other file. */
  double
  MeanMiss(const std::string & transform,
           const std::string & fixedPoints,
           const std::string & movingPoints,
           unsigned int        dimension) const
  {
    EXPECT_EQ(RunProgram(InstalledProgram("transformix"), "-out . -tp " + transform + " -def " + fixedPoints).Status,
              0);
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
