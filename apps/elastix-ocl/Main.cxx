// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Elastix.h"
#include "ElastixBatch.h"

#include "cli/Command.h"
#include "io/Messages.h"
#include "io/TransformReader.h"
#include "pairs/BuiltInParameters.h"
#include "registration/Fusing.h"

namespace itk::ocl::apps
{
namespace
{
using Repeat = Flags::Repeat;

Flags::Definitions
DefineFlags()
{
  return {
    { "-f", "IMAGE", "The fixed image; or -f0, -f1 and so on, one for each metric", {}, Repeat::Numbered },
    { "-m", "IMAGE", "The moving image; or -m0, -m1 and so on", {}, Repeat::Numbered },
    { "-p",
      "FILE",
      "A stage's parameter file, as text or TOML; or one of the names that -print takes",
      {},
      Repeat::Freely },
    { "-fMask", "IMAGE", "Takes samples only where this mask is not 0", {}, Repeat::Numbered },
    { "-mMask", "IMAGE", "Drops the samples that land where this mask is 0", {}, Repeat::Numbered },
    { "-t0", "FILE", "The transform to start from: a transform parameter file, an ITK transform, a field or a matrix" },
    { "-convention",
      "NAME",
      "For a plain matrix as -t0: greedy, niftyreg, fsl, ras or lps",
      io::TransformReader::ListConventions() },
    { "-fp",
      "FILE",
      "Points of the fixed image, for CorrespondingPointsEuclideanDistanceMetric and SplineKernelTransform",
      {},
      Repeat::Never,
      "-ipp" },
    { "-mp", "FILE", "The corresponding points of the moving image" },
    { "-labels", "IMAGE", "Carries labels of the moving image along: resultLabels.*", {}, Repeat::Numbered },
    { "-def", "all", "The displacement at each pixel: deformationField.*", { "all" } },
    { "-jac", "all", "The determinant of the spatial Jacobian: spatialJacobian.*", { "all" } },
    { "-jacmat", "all", "The spatial Jacobian: fullSpatialJacobian.*", { "all" } },
    { "-report", "NAME.png", "A picture of the alignment and the deformation, in the output folder" },
    { "-batch", "TABLE", "Registers a pair for each row, such as fixed.mha,moving.mha, into a folder of its own" },
    { "-jobs", "N", "How many pairs of a batch run at once on each device. Default: 4 or 8 on a GPU, 2 on a CPU" },
    { "-print", "NAME", "Prints built-in parameters, to edit them: " + io::Join(ListBuiltInParameters(), ", ") }
  };
}

std::optional<std::string>
PrintParameters(const Flags & flags)
{
  if (!flags.Has("-print"))
  {
    return std::nullopt;
  }
  auto text = FindBuiltInParameters(flags.Get("-print"));
  if (!text || flags.Count() > 1)
  {
    throw CommandLineError("-print takes no other flag, and one of " + io::Join(ListBuiltInParameters(), ", "));
  }
  return text;
}

void
RequireComplete(const Flags & flags)
{
  if (!flags.Has("-batch"))
  {
    flags.Require("-f");
    flags.Require("-m");
  }
  flags.Require("-p");
  if (flags.Has("-jobs"))
  {
    flags.Require("-batch");
    flags.GetCount("-jobs");
  }
  const std::filesystem::path report = flags.Get("-report");
  if (flags.Has("-report") && (report.has_parent_path() || report.extension() != ".png"))
  {
    throw CommandLineError("-report must be followed by a name that ends in .png, with no folder");
  }
}

void
Run(const Flags & flags, Log & log)
{
  if (flags.Has("-batch"))
  {
    RunElastixBatch(flags, log);
    return;
  }
  reg::ExpectOneRegistrationInProcess();
  RunElastix(flags, log);
}
} // namespace
} // namespace itk::ocl::apps

int
main(int argc, char ** argv)
{
  using namespace itk::ocl::apps;
  const Command command{ "elastix",
                         "Registers images on an OpenCL device, from elastix's parameter files.",
                         "(-f IMAGE -m IMAGE | -batch TABLE) -p FILE [-p FILE]... -out FOLDER [FLAG VALUE]...",
                         "ITK_OCL_DEVICE chooses the device, and ITK_OCL_MEMORY_LIMIT its budget.",
                         DefineFlags(),
                         RequireComplete,
                         Run,
                         PrintParameters };
  return command.Main({ argv + 1, argv + argc });
}
