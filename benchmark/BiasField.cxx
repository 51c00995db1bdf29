// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Times N4 on a shrunken volume inside one process, with ITK's filter and with ours, and compares their fields.

#include "itkOclBSplineControlPointImageFilter.h"
#include "itkOclN4BiasFieldCorrectionImageFilter.h"

#include "itkImageFileReader.h"
#include "itkShrinkImageFilter.h"

#include <CLI/CLI.hpp>

#include <chrono>
#include <cstdio>

namespace
{
using Volume = itk::Image<float, 3>;
using Corrector = itk::N4BiasFieldCorrectionImageFilter<Volume, Volume>;
using Field = Corrector::ScalarImageType;
using Spline = itk::BSplineControlPointImageFilter<Field>;

struct Workload
{
  Volume::Pointer           image;
  Volume::Pointer           shrunkImage;
  Volume::Pointer           shrunkMask;
  std::vector<unsigned int> iterations{ 50, 50, 50, 50 };
  float                     threshold{ 0 };
};

struct Result
{
  double             estimateMilliseconds{};
  double             fieldMilliseconds{};
  std::vector<float> measures;
  Field::Pointer     logField;
};

Volume::Pointer
Shrink(const Volume * image, unsigned int factor)
{
  const auto shrinker = itk::ShrinkImageFilter<Volume, Volume>::New();
  shrinker->SetInput(image);
  shrinker->SetShrinkFactors(factor);
  shrinker->Update();
  return shrinker->GetOutput();
}

double
TimeUpdate(itk::ProcessObject & filter)
{
  const auto start = std::chrono::steady_clock::now();
  filter.Update();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

Result
Run(const Workload & workload, Corrector & corrector, Spline & spline)
{
  Result result;
  corrector.SetInput(workload.shrunkImage);
  corrector.SetMaskImage(workload.shrunkMask);
  corrector.SetNumberOfFittingLevels(workload.iterations.size());
  corrector.SetMaximumNumberOfIterations({ workload.iterations.data(), workload.iterations.size() });
  corrector.SetConvergenceThreshold(workload.threshold);
  corrector.AddObserver(itk::IterationEvent(), [&](const itk::EventObject &) {
    result.measures.push_back(corrector.GetCurrentConvergenceMeasurement());
  });
  result.estimateMilliseconds = TimeUpdate(corrector);

  spline.SetInput(corrector.GetLogBiasFieldControlPointLattice());
  spline.SetSize(workload.image->GetLargestPossibleRegion().GetSize());
  result.fieldMilliseconds = TimeUpdate(spline);
  result.logField = spline.GetOutput();
  return result;
}

void
PrintRow(const std::string & name, const Result & result, const Result & stock)
{
  const std::size_t pixels = stock.logField->GetBufferedRegion().GetNumberOfPixels();
  float             fieldDifference = 0;
  for (std::size_t pixel = 0; pixel < pixels; ++pixel)
  {
    fieldDifference =
      std::max(fieldDifference,
               std::abs(result.logField->GetBufferPointer()[pixel][0] - stock.logField->GetBufferPointer()[pixel][0]));
  }
  float measureDifference = 0;
  for (std::size_t iteration = 0; iteration < std::min(result.measures.size(), stock.measures.size()); ++iteration)
  {
    measureDifference =
      std::max(measureDifference, std::abs(result.measures[iteration] / stock.measures[iteration] - 1));
  }
  std::printf("| %s | %zu | %.1f | %.1f | %.1f | %.2e | %.2f%% |\n",
              name.c_str(),
              result.measures.size(),
              result.estimateMilliseconds,
              stock.estimateMilliseconds / result.estimateMilliseconds,
              result.fieldMilliseconds,
              fieldDifference,
              100 * measureDifference);
  std::fflush(stdout);
}
} // namespace

int
main(int argc, char ** argv)
try
{
  Workload     workload;
  std::string  imageFile;
  std::string  maskFile;
  unsigned int shrinkFactor = 2;
  int          runs = 3;
  unsigned int otherThreads = 0;
  CLI::App     app("Times N4 with ITK's filter and on the device. Run 0 warms up.");
  app.add_option("image", imageFile, "A volume")->required();
  app.add_option("--mask", maskFile, "On the volume's grid");
  app.add_option("--shrink", shrinkFactor, "The shrink factor")->check(CLI::PositiveNumber);
  app.add_option("--iterations", workload.iterations, "For each level, such as 50,50")->delimiter(',');
  app.add_option("--threshold", workload.threshold, "Of convergence");
  app.add_option("--runs", runs, "Runs after the first")->check(CLI::NonNegativeNumber);
  app.add_option("--other-threads", otherThreads, "Runs ITK again with so many threads, to show its own round-off");
  CLI11_PARSE(app, argc, argv);

  itk::OclRuntime::SetFallback(itk::OclFallback::Forbid);
  workload.image = itk::ReadImage<Volume>(imageFile);
  workload.shrunkImage = Shrink(workload.image, shrinkFactor);
  if (!maskFile.empty())
  {
    workload.shrunkMask = Shrink(itk::ReadImage<Volume>(maskFile), shrinkFactor);
  }

  std::printf(
    "%s, %lu voxels after shrinking\n\n| Run | Iterations | N4, ms | Speed-up | Field at full size, ms | Largest "
    "difference of the log fields | Of the convergence measures |\n|---|--:|--:|--:|--:|--:|--:|\n",
    itk::OclRuntime::GetDevice().Name.c_str(),
    workload.shrunkImage->GetBufferedRegion().GetNumberOfPixels());
  const auto stockName = [] {
    return "ITK, " + std::to_string(itk::MultiThreaderBase::GetGlobalDefaultNumberOfThreads()) + " threads";
  };
  const Result stock = Run(workload, *Corrector::New(), *Spline::New());
  PrintRow(stockName(), stock, stock);
  for (int run = 0; run <= runs; ++run)
  {
    PrintRow("Device, run " + std::to_string(run),
             Run(workload,
                 *itk::OclN4BiasFieldCorrectionImageFilter<Volume, Volume>::New(),
                 *itk::OclBSplineControlPointImageFilter<Field>::New()),
             stock);
  }
  if (otherThreads > 0)
  {
    itk::MultiThreaderBase::SetGlobalDefaultNumberOfThreads(otherThreads);
    PrintRow(stockName(), Run(workload, *Corrector::New(), *Spline::New()), stock);
  }
  return EXIT_SUCCESS;
}
catch (const std::exception & error)
{
  std::fprintf(stderr, "error: %s\n", error.what());
  return EXIT_FAILURE;
}
