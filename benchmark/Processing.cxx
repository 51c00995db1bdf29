// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Times the filters around a registration on resident images, and prints a Markdown table.

#include "Measure.h"
#include "ProcessingCases.h"
#include "Timing.h"

#include "itkOclRuntime.h"

#include "itkMultiThreaderBase.h"

#include <CLI/CLI.hpp>

#include <cstdio>
#include <fstream>

namespace
{
using namespace benchmark;

template <typename TImage>
void
SaveRaw(const std::array<itk::SmartPointer<TImage>, 2> & images, const std::string & stem)
{
  for (const int side : { 0, 1 })
  {
    std::ofstream file(stem + std::to_string(side) + ".raw", std::ios::binary);
    file.exceptions(std::ios::failbit | std::ios::badbit);
    file.write(reinterpret_cast<const char *>(images[side]->GetBufferPointer()),
               itk::ocl::LayoutOf(*images[side]).Bytes());
  }
}

double
TimeUpdates(itk::ProcessObject & filter, int repeats)
{
  return MedianTime(repeats, [&filter] {
    filter.Modified();
    const auto   outputs = filter.GetOutputs();
    auto * const image = outputs.empty() ? nullptr : dynamic_cast<itk::ImageBase<3> *>(outputs.front().GetPointer());
    image ? itk::ocl::UpdateOnDevice(*image) : filter.Update();
    return 0;
  });
}

int
Run(int argc, char ** argv)
{
  std::vector<std::string>   names;
  std::array<std::size_t, 3> sides{ 512, 512, 400 };
  std::string                folder;
  int                        repeats = 9;
  bool                       timesStock = false;
  CLI::App                   app("Times the filters around a registration.");
  app.add_option("filters", names, "Those to run, such as Add or Median-2. Default: all");
  app.add_option("--size", sides, "Default: 512 512 400")->check(CLI::Range(8, 1 << 20));
  app.add_option("--repeats", repeats, "Timed runs, after one to warm up")->check(CLI::PositiveNumber);
  app.add_flag("--stock", timesStock, "Also time one run of each stock filter");
  app.add_option("--save", folder, "Write the inputs there, for a peer")->check(CLI::ExistingDirectory);
  CLI11_PARSE(app, argc, argv);

  itk::OclRuntime::SetFallback(itk::OclFallback::Forbid);
  const itk::Size<3>     size{ { sides[0], sides[1], sides[2] } };
  const ProcessingInputs onHost(size, false);
  const ProcessingInputs resident(size, true);
  if (!folder.empty())
  {
    SaveRaw(onHost.volumes, folder + "/volume");
    SaveRaw(onHost.masks, folder + "/mask");
    SaveRaw(onHost.labels, folder + "/labels");
  }

  const itk::ocl::Layout layout = itk::ocl::LayoutOf(*onHost.volumes[0]);
  const double           copy = TimeCopy({ layout, onHost.volumes[0]->GetBufferPointer() }, repeats);
  std::printf("%s, %s, copy %.3f ms, ITK on %u threads\n\n",
              itk::OclRuntime::GetDevice().Name.c_str(),
              layout.Describe().c_str(),
              copy,
              itk::MultiThreaderBase::GetGlobalDefaultNumberOfThreads());
  std::puts("| Filter | Resident, ms | Copies of its bytes | ITK, ms |\n|---|--:|--:|--:|");
  for (const auto & [name, bytesPerVoxel, make] : ListProcessingCases())
  {
    if (names.empty() || std::find(names.begin(), names.end(), name) != names.end())
    {
      const auto ours = make(resident, true);
      TimeUpdates(*ours, 1);
      const double time = TimeUpdates(*ours, repeats);
      const double stock = timesStock ? TimeUpdates(*make(onHost, false), 1) : NAN;
      std::printf("| %s | %.3f | %.2f | %.1f |\n",
                  name.c_str(),
                  time,
                  time / (copy * bytesPerVoxel / (2 * sizeof(float))),
                  stock);
      std::fflush(stdout);
    }
  }
  return EXIT_SUCCESS;
}
} // namespace

int
main(int argc, char ** argv)
{
  try
  {
    return Run(argc, argv);
  }
  catch (const std::exception & error)
  {
    std::fprintf(stderr, "error: %s\n", error.what());
    return EXIT_FAILURE;
  }
}
