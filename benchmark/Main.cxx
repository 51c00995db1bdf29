// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Times our filters beside stock ITK's in one run, checks their values, and prints a Markdown table.

#include "Measure.h"

#include "itkOclRuntime.h"

#include "itkMultiThreaderBase.h"

#include <CLI/CLI.hpp>

#include <cstdio>

namespace
{
int
Run(int argc, char ** argv)
{
  std::vector<std::string> names;
  benchmark::Shape         shape;
  int                      repeats = 5;
  int                      stockRepeats = 3;
  CLI::App                 app("Times OclImaging beside stock ITK, and checks the values.");
  app.add_option("workloads", names, "The workloads to run, such as W1 or W4-generic. Default: all");
  app.add_option("--size", shape.size, "The image's two or three sides. Default: 512 512 400")
    ->expected(2, 3)
    ->check(CLI::Range(20, 1 << 20));
  app.add_flag("--16-bit", shape.has16Bits, "Unsigned 16-bit pixels in place of float");
  app.add_option("--degrees", shape.degrees, "The angle of the rotations. Default: 10");
  app.add_option("--repeats", repeats, "Timed runs of our filters, after one to warm up")->check(CLI::PositiveNumber);
  app.add_option("--stock-repeats", stockRepeats, "Timed runs of the stock filters. 0 also skips the check")
    ->check(CLI::NonNegativeNumber);
  CLI11_PARSE(app, argc, argv);

  itk::OclRuntime::SetFallback(itk::OclFallback::Forbid);
  const auto [input, workloads] = benchmark::MakeSuite(shape);
  for (const std::string & name : names)
  {
    if (std::none_of(workloads.begin(), workloads.end(), [&](const auto & workload) { return workload.name == name; }))
    {
      throw std::invalid_argument("There is no workload " + name + ". Name none to run and list them all.");
    }
  }

  const double copy = benchmark::TimeCopy(input, repeats);
  std::printf("%s, %s, copy %.3f ms, ITK on %u threads\n\n",
              itk::OclRuntime::GetDevice().Name.c_str(),
              input.layout.Describe().c_str(),
              copy,
              itk::MultiThreaderBase::GetGlobalDefaultNumberOfThreads());
  std::puts(
    "| Workload | Resident, ms | x copy | Per voxel, ps | Host to host, ms | In blocks, ms | ITK, ms | Speed-up | "
    "Peak memory, volumes | Error, of range |\n|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|");
  bool agrees = true;
  for (const benchmark::Workload & workload : workloads)
  {
    if (names.empty() || std::find(names.begin(), names.end(), workload.name) != names.end())
    {
      const benchmark::Result result = benchmark::Measure(workload, input, repeats, stockRepeats);
      const bool              isRight = result.largestError <= workload.tolerance;
      std::printf("| %s | %.3f | %.2f | %.1f | %.1f | %.1f%s | ",
                  workload.name.c_str(),
                  result.resident,
                  result.resident / copy,
                  1e9 * result.resident / static_cast<double>(input.layout.ScalarCount()),
                  result.hostToHost,
                  result.inBlocks,
                  result.keptBudget ? "" : " OVER BUDGET");
      if (stockRepeats > 0)
      {
        std::printf("%.0f | %.1f | %.2f | %.0e%s |\n",
                    result.stock,
                    result.stock / result.hostToHost,
                    result.peakMemory,
                    result.largestError,
                    isRight ? "" : " WRONG");
      }
      else
      {
        std::printf("| | %.2f | |\n", result.peakMemory);
      }
      std::fflush(stdout);
      agrees = agrees && isRight && result.keptBudget;
    }
  }
  return agrees ? EXIT_SUCCESS : EXIT_FAILURE;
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
