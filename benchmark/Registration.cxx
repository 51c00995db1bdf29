// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Makes workload W5, a brain and its copy under a known map, and times its registration inside one process.

#include "itkOclRegistrationMethod.h"

#include "itkDisplacementFieldTransform.h"
#include "itkImageFileReader.h"
#include "itkImageFileWriter.h"
#include "itkImageRegionIteratorWithIndex.h"

#include <CLI/CLI.hpp>

#include <chrono>
#include <cstdio>
#include <fstream>

namespace
{
using Brain = itk::Image<short, 3>;
using Point = Brain::PointType;
using Clock = std::chrono::steady_clock;

/** A turn of 5 degrees, 2 to 3% of scale, 2 to 3 mm of shift, and a wave of 3 mm with a period of 80 mm. */
Point
MapTruly(const Point & point, const Point & centre)
{
  const auto   from = point - centre;
  const double angle = 5 * itk::Math::pi / 180;
  const auto   wave = [](double length) { return 3 * std::sin(2 * itk::Math::pi * length / 80); };
  Point        to = centre;
  to[0] += 1.03 * (std::cos(angle) * from[0] - std::sin(angle) * from[1]) + 3 + wave(from[1]);
  to[1] += 0.98 * (std::sin(angle) * from[0] + std::cos(angle) * from[1]) - 2 + wave(from[2]);
  to[2] += 1.02 * from[2] + 2.5 + wave(from[0]);
  return to;
}

struct KnownPair
{
  explicit KnownPair(const std::string & file)
    : moving(itk::ReadImage<Brain>(file))
  {
    const Brain::RegionType region = moving->GetLargestPossibleRegion();
    Point                   centre;
    centre.SetToMidPoint(moving->TransformIndexToPhysicalPoint<double>(region.GetIndex()),
                         moving->TransformIndexToPhysicalPoint<double>(region.GetUpperIndex()));

    using Warp = itk::DisplacementFieldTransform<double, 3>;
    const auto field = Warp::DisplacementFieldType::New();
    field->CopyInformation(moving);
    field->SetRegions(region);
    field->Allocate();
    for (itk::ImageRegionIteratorWithIndex<Warp::DisplacementFieldType> pixel(field, region); !pixel.IsAtEnd(); ++pixel)
    {
      const Point point = moving->TransformIndexToPhysicalPoint<double>(pixel.GetIndex());
      pixel.Set(MapTruly(point, centre) - point);
    }
    const auto warp = Warp::New();
    warp->SetDisplacementField(field);
    const auto resampler = itk::OclResampleImageFilter<Brain, Brain>::New();
    resampler->SetInput(moving);
    resampler->SetTransform(warp);
    resampler->SetInterpolator(itk::BSplineInterpolateImageFunction<Brain>::New());
    resampler->SetOutputParametersFromImage(moving);
    resampler->Update();
    fixed = resampler->GetOutput();

    constexpr short darkestInHead = 30;
    for (itk::SizeValueType offset = 0; offset < region.GetNumberOfPixels(); offset += 997)
    {
      if (fixed->GetBufferPointer()[offset] >= darkestInHead)
      {
        fixedPoints.push_back(fixed->TransformIndexToPhysicalPoint<double>(fixed->ComputeIndex(offset)));
        movingPoints.push_back(MapTruly(fixedPoints.back(), centre));
      }
    }
  }

  Brain::Pointer     moving;
  Brain::Pointer     fixed;
  std::vector<Point> fixedPoints;
  std::vector<Point> movingPoints;
};

std::vector<itk::OclParameterMap>
MakeStages(int seed)
{
  std::vector maps{ itk::OclDefaultParameterMap("affine"), itk::OclDefaultParameterMap("bspline") };
  maps[0].Set("WriteResultImage", { "false" });
  maps[1].Erase("FinalGridSpacingInVoxels");
  maps[1].Set("FinalGridSpacingInPhysicalUnits", { "10" });
  for (itk::OclParameterMap & map : maps)
  {
    map.Set("MaximumNumberOfSamplingAttempts", { "0" });
    map.Set("Resampler", { "DefaultResampler" });
    map.Set("HowToCombineTransforms", { "Compose" });
    map.Set("ResultImageFormat", { "mha" });
    map.Set("ResultImagePixelType", { "short" });
    map.Set("RandomSeed", { std::to_string(seed) });
  }
  return maps;
}

void
SavePair(const KnownPair & pair, const std::filesystem::path & folder)
{
  std::filesystem::create_directories(folder);
  pair.moving->SetMetaDataDictionary({});
  itk::WriteImage(pair.fixed, folder / "fixed.mha");
  itk::WriteImage(pair.moving, folder / "moving.mha");
  MakeStages(1)[0].Write(folder / "affine.txt");
  MakeStages(1)[1].Write(folder / "bspline.txt");
  for (const auto & [name, points] :
       { std::pair("fixed.txt", &pair.fixedPoints), std::pair("moving.txt", &pair.movingPoints) })
  {
    std::ofstream file(folder / name);
    file << "point\n" << points->size() << '\n' << std::fixed;
    for (const Point & point : *points)
    {
      file << point[0] << ' ' << point[1] << ' ' << point[2] << '\n';
    }
  }
}

void
TimeRegistration(const KnownPair & pair, int seed)
{
  itk::OclRuntime::ResetStatistics();
  const auto start = Clock::now();
  const auto milliseconds = [start] { return std::chrono::duration<double, std::milli>(Clock::now() - start).count(); };
  const auto method = itk::OclRegistrationMethod<Brain, Brain>::New();
  method->SetFixedImage(pair.fixed);
  method->SetMovingImage(pair.moving);
  method->SetParameterMaps(MakeStages(seed));
  std::string starts;
  method->AddObserver(itk::MultiResolutionIterationEvent(),
                      [&](const itk::EventObject &) { starts += ' ' + std::to_string(std::lround(milliseconds())); });
  method->Update();
  const double elapsed = milliseconds();

  double error = 0;
  for (std::size_t point = 0; point < pair.fixedPoints.size(); ++point)
  {
    error +=
      method->GetTransform()->TransformPoint(pair.fixedPoints[point]).EuclideanDistanceTo(pair.movingPoints[point]);
  }
  const itk::OclStatistics counts = itk::OclRuntime::GetStatistics();
  std::printf("| %d | %.0f | %.3f | %lu | %.0f | %lu |%s |\n",
              seed,
              elapsed,
              error / static_cast<double>(pair.fixedPoints.size()),
              counts.Launches,
              static_cast<double>(counts.PeakBytes) / (1 << 20),
              counts.LiveBytes,
              starts.c_str());
}
} // namespace

int
main(int argc, char ** argv)
try
{
  std::string brain = "/usr/share/mricron/templates/ch2.nii.gz";
  std::string folder;
  int         seeds = 5;
  CLI::App    app("Times the registration of a brain to a warped copy. The first run, with seed 0, warms up.");
  app.add_option("--brain", brain, "The moving image");
  app.add_option("--save", folder, "Writes the images, parameter files and points to this folder");
  app.add_option("--seeds", seeds, "Runs after the first. 0 runs none at all")->check(CLI::NonNegativeNumber);
  CLI11_PARSE(app, argc, argv);

  itk::OclRuntime::SetFallback(itk::OclFallback::Forbid);
  const KnownPair pair(brain);
  if (!folder.empty())
  {
    SavePair(pair, folder);
  }
  itk::OclRuntime::ReleaseIdleMemory();
  std::printf("%s\n\n| Seed | Time, ms | Error, mm | Launches | Peak memory, MiB | Bytes left | Levels start at, ms |\n"
              "|--:|--:|--:|--:|--:|--:|---|\n",
              itk::OclRuntime::GetDevice().Name.c_str());
  for (int seed = 0; seed <= seeds && seeds > 0; ++seed)
  {
    TimeRegistration(pair, seed);
  }
  return EXIT_SUCCESS;
}
catch (const std::exception & error)
{
  std::fprintf(stderr, "error: %s\n", error.what());
  return EXIT_FAILURE;
}
