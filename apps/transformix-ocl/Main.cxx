// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "ImageTasks.h"
#include "Transformix.h"

#include "cli/Command.h"
#include "io/TransformReader.h"

#include <algorithm>

namespace itk::ocl::apps
{
namespace
{
const Flags::Definitions definitions{
  { "-tp", "FILE", "The transform parameter file, as text or TOML" },
  { "-in", "IMAGE", "Resamples the moving image: result.*" },
  { "-labels", "IMAGE", "Resamples a label image, and keeps its labels and pixel type: resultLabels.*" },
  { "-def",
    "FILE|all",
    "Maps points of the fixed image: outputpoints.txt or .vtk; or all: deformationField.*",
    {},
    Flags::Repeat::Never,
    "-ipp" },
  { "-jac", "all", "The determinant of the spatial Jacobian: spatialJacobian.*", { "all" } },
  { "-jacmat", "all", "The spatial Jacobian: fullSpatialJacobian.*", { "all" } },
  { "-definv", "FILE", "Maps points of the moving image back to the fixed image: inversepoints.txt" },
  { "-export", "NAME.h5", "Converts the chain to one ITK transform file, .mat, .h5 or .tfm, in the output folder" },
  { "--host-memory",
    "SIZE",
    "An image that needs more is made in pieces. Default: half of what is available",
    {},
    Flags::Repeat::Never,
    "-host-memory" },
  { "-space",
    "lps|ras",
    "The space of the points of -def and -definv, and of their results. Default: lps",
    { "lps", "ras", "LPS", "RAS" } },
  { "-convention",
    "NAME",
    "For a plain matrix that a File transform names: greedy, niftyreg, ras or lps",
    io::TransformReader::ListConventions() }
};

void
RequireComplete(const Flags & flags)
{
  flags.Require("-tp");
  flags.Require("-out");
  ReadHostMemory(flags);
  const std::vector<std::string> tasks{ "-in", "-labels", "-def", "-jac", "-jacmat", "-definv", "-export" };
  if (std::none_of(tasks.begin(), tasks.end(), [&](const std::string & name) { return flags.Has(name); }))
  {
    throw CommandLineError("there is nothing to do; give -in, -labels, -def, -jac, -jacmat, -definv or -export");
  }
  const std::filesystem::path exported = flags.Get("-export");
  const std::string           extension = exported.extension();
  if (flags.Has("-export") &&
      (exported.has_parent_path() || (extension != ".h5" && extension != ".mat" && extension != ".tfm")))
  {
    throw CommandLineError("-export must be followed by a name that ends in .mat, .h5 or .tfm, with no folder");
  }
}
} // namespace
} // namespace itk::ocl::apps

int
main(int argc, char ** argv)
{
  using namespace itk::ocl::apps;
  const Command command{
    "transformix",
    "Applies the result of an elastix registration on an OpenCL device.",
    "-tp FILE -out FOLDER [-in IMAGE] [FLAG VALUE]...",
    "ITK_OCL_DEVICE chooses the device. ITK_OCL_FALLBACK=forbid fails instead of using ITK's CPU filters.",
    definitions,
    RequireComplete,
    RunTransformix
  };
  return command.Main({ argv + 1, argv + argc });
}
