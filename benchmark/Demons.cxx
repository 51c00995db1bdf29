// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Times the overrides of ITK's Demons filters, from host to host, on the device and with ITK's own code.

#include "itkOclFactories.h"
#include "itkOclRuntime.h"

#include "itkDemonsRegistrationFilter.h"
#include "itkDiffeomorphicDemonsRegistrationFilter.h"
#include "itkIndexRange.h"

#include <CLI/CLI.hpp>

#include <chrono>
#include <cstdio>

namespace
{
using Volume = itk::Image<float, 3>;
using Field = itk::Image<itk::Vector<float, 3>, 3>;

/** Waves, seen through a smooth deformation of so many voxels. */
Volume::Pointer
MakeScene(const std::vector<std::size_t> & sides, double deformation)
{
  const itk::Size<3> size{ sides[0], sides[1], sides[2] };
  const auto         image = Volume::New();
  image->SetRegions(size);
  image->Allocate();
  float * pixel = image->GetBufferPointer();
  for (const auto & index : itk::ZeroBasedIndexRange<3>(size))
  {
    double value = 0;
    for (unsigned int axis = 0; axis < 3; ++axis)
    {
      value += 100 * std::sin(0.2 * (index[axis] + deformation * std::cos(0.05 * index[(axis + 1) % 3])));
    }
    *pixel++ = static_cast<float>(value);
  }
  return image;
}

/** In milliseconds. */
double
TimeUpdate(itk::ProcessObject & filter)
{
  filter.Modified();
  const auto start = std::chrono::steady_clock::now();
  filter.Update();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

template <typename TStock>
void
PrintRow(const char * name, const Volume * fixed, const Volume * moving, unsigned int iterations)
{
  // As New() does, which would also compile the stock filter a second time.
  const typename TStock::Pointer filter = itk::ObjectFactory<TStock>::Create();
  filter->UnRegister();
  filter->SetFixedImage(fixed);
  filter->SetMovingImage(moving);
  filter->SetNumberOfIterations(iterations);

  itk::OclFactories::SetMinimumPixels(UINT64_MAX);
  const double stock = TimeUpdate(*filter);
  const double stockMetric = filter->GetMetric();

  itk::OclFactories::SetMinimumPixels(0);
  itk::OclRuntime::ResetStatistics();
  TimeUpdate(*filter);
  if (itk::OclRuntime::GetStatistics().Launches == 0)
  {
    throw std::runtime_error("The override stayed on the host. Name the device in ITK_OCL_DEVICE.");
  }
  const double ours = TimeUpdate(*filter);
  filter->AddObserver(itk::IterationEvent(), [](const itk::EventObject &) {});
  const double observed = TimeUpdate(*filter);
  std::printf("| %s | %.1f | %.1f | %.0f | %.1f | %.6g | %.6g |\n",
              name,
              ours,
              observed,
              stock,
              stock / ours,
              filter->GetMetric(),
              stockMetric);
}
} // namespace

int
main(int argc, char ** argv)
try
{
  std::vector<std::size_t> size{ 192, 192, 192 };
  unsigned int             iterations = 20;
  CLI::App                 app("Times ITK's Demons filters on the device and on the host.");
  app.add_option("--size", size, "The image's three sides. Default: 192 192 192")
    ->expected(3)
    ->check(CLI::Range(4, 4096));
  app.add_option("--iterations", iterations, "Default: 20")->check(CLI::PositiveNumber);
  CLI11_PARSE(app, argc, argv);

  itk::OclRuntime::SetFallback(itk::OclFallback::Forbid);
  itk::OclFactories::Register();
  const Volume::Pointer fixed = MakeScene(size, 0);
  const Volume::Pointer moving = MakeScene(size, 3);
  std::printf("%s, ITK on %u threads\n\n| Filter | Host to host, ms | With an observer, ms | ITK, ms | Speed-up | "
              "Last metric | ITK's |\n|---|--:|--:|--:|--:|--:|--:|\n",
              itk::OclRuntime::GetDevice().Name.c_str(),
              itk::MultiThreaderBase::GetGlobalDefaultNumberOfThreads());
  PrintRow<itk::DemonsRegistrationFilter<Volume, Volume, Field>>("Demons", fixed, moving, iterations);
  PrintRow<itk::DiffeomorphicDemonsRegistrationFilter<Volume, Volume, Field>>(
    "Diffeomorphic Demons", fixed, moving, iterations);
  return EXIT_SUCCESS;
}
catch (const std::exception & error)
{
  std::fprintf(stderr, "error: %s\n", error.what());
  return EXIT_FAILURE;
}
