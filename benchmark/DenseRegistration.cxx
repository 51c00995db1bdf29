// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Times the dense registration of two labelled volumes inside one process, and measures the labels' overlap. Workload
// W6 is the NIREP brains na01 and na02.

#include "itkOclDenseRegistrationMethod.h"

#include "itkImageFileReader.h"

#include <CLI/CLI.hpp>

#include <chrono>
#include <cstdio>

namespace
{
using Volume = itk::OclImage<float, 3>;
using Method = itk::OclDenseRegistrationMethod<Volume>;

/** The mean over the labels of the fixed image. */
double
MeasureDice(Method & method, const Volume & fixedLabels, const Volume & movingLabels)
{
  const auto resampler = itk::OclResampleImageFilter<Volume, Volume, double, float>::New();
  resampler->SetInput(&movingLabels);
  resampler->SetTransform(method.GetTransform());
  resampler->SetInterpolator(itk::NearestNeighborInterpolateImageFunction<Volume>::New());
  resampler->SetOutputParametersFromImage(&fixedLabels);
  resampler->Update();

  struct Counts
  {
    double fixed, moved, both;
  };
  std::map<float, Counts> labels;
  const float * const     fixed = fixedLabels.GetBufferPointer();
  const float * const     moved = resampler->GetOutput()->GetBufferPointer();
  for (std::size_t pixel = 0, count = fixedLabels.GetBufferedRegion().GetNumberOfPixels(); pixel < count; ++pixel)
  {
    if (fixed[pixel] != 0 || moved[pixel] != 0)
    {
      ++labels[fixed[pixel]].fixed;
      ++labels[moved[pixel]].moved;
      labels[fixed[pixel]].both += fixed[pixel] == moved[pixel] ? 1 : 0;
    }
  }
  double sum = 0;
  double count = 0;
  for (const auto & [label, counts] : labels)
  {
    if (label != 0 && counts.fixed > 0)
    {
      sum += 2 * counts.both / (counts.fixed + counts.moved);
      ++count;
    }
  }
  return sum / count;
}

void
TimeRegistration(const std::vector<Volume::Pointer> & images, double effort, int run)
{
  const auto method = Method::New();
  method->SetFixedImage(images[0]);
  method->SetMovingImage(images[1]);
  method->SetEffort(effort);

  itk::OclRuntime::ResetStatistics();
  const std::uint64_t inputBytes = itk::OclRuntime::GetStatistics().LiveBytes;
  const auto          start = std::chrono::steady_clock::now();
  method->GetOutput()->UpdateOnDevice();
  const std::chrono::duration<double, std::milli> elapsed = std::chrono::steady_clock::now() - start;
  const itk::OclStatistics                        counts = itk::OclRuntime::GetStatistics();

  const itk::OclRegistrationQuality & quality = method->GetQuality();
  std::printf("| %d | %.0f | %.0f | %.0f | %.0f | %.0f | %lu | %.1f | %.4f | %.3f | %.3f |\n",
              run,
              elapsed.count(),
              1000 * quality.StartSeconds,
              1000 * quality.LinearSeconds,
              1000 * quality.DenseSeconds,
              1000 * quality.InverseSeconds,
              counts.Launches,
              static_cast<double>(counts.PeakBytes - inputBytes) /
                static_cast<double>(images[0]->GetBufferedRegion().GetNumberOfPixels()),
              MeasureDice(*method, *images[2], *images[3]),
              quality.LeastJacobian,
              quality.MeanRoundTrip);
}
} // namespace

int
main(int argc, char ** argv)
try
{
  std::vector<std::string> files;
  int                      runs = 5;
  double                   effort = 1;
  CLI::App                 app("Times the dense registration of two resident volumes. Run 0 warms up.");
  app.add_option("files", files, "The fixed image, the moving image, and the labels of each")->expected(4)->required();
  app.add_option("--runs", runs, "Runs after the first")->check(CLI::NonNegativeNumber);
  app.add_option("--effort", effort, "Of the dense stage");
  CLI11_PARSE(app, argc, argv);

  itk::OclRuntime::SetFallback(itk::OclFallback::Forbid);
  std::vector<Volume::Pointer> images;
  images.reserve(files.size());
  for (const std::string & file : files)
  {
    images.push_back(itk::ReadImage<Volume>(file));
  }
  images[0]->MoveToDevice();
  images[1]->MoveToDevice();
  std::printf(
    "%s\n\n| Run | Time, ms | Start | Linear | Dense | Inverse | Launches | Bytes for each voxel | Dice | Least "
    "Jacobian | Round trip |\n|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|\n",
    itk::OclRuntime::GetDevice().Name.c_str());
  for (int run = 0; run <= runs; ++run)
  {
    TimeRegistration(images, effort, run);
  }
  return EXIT_SUCCESS;
}
catch (const std::exception & error)
{
  std::fprintf(stderr, "error: %s\n", error.what());
  return EXIT_FAILURE;
}
