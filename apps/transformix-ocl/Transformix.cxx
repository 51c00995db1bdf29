// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Transformix.h"

#include "Points.h"

#include "common/IsolatedWrite.h"
#include "common/Messages.h"
#include "common/Progress.h"
#include "common/ReadImage.h"
#include "common/WriteImage.h"
#include "resampling/DirectionCosines.h"
#include "resampling/ElastixResult.h"
#include "resampling/Geometry.h"
#include "resampling/TransformFiles.h"
#include "resampling/TransformImages.h"

#include <fstream>

namespace itk::ocl::apps
{
namespace
{
namespace fs = std::filesystem;

struct ImageTask
{
  std::string               Name;
  PixelFormat               Format;
  bool                      IsCompressed{};
  std::function<AnyImage()> Compute;
};

struct Outputs
{
  PointOutputs                                Points;
  std::vector<std::pair<ImageTask, AnyImage>> Images;
  OclAnyTransform::Pointer                    Exported;
};

/** The output grid, for work that cannot do without its size. */
Grid
RequireOutputGrid(const OclTransformChain & chain)
{
  if (!chain.GetMaps().back().Has("Size"))
  {
    throw chain.GetMaps().back().MakeError("Size", "the key is missing; it gives the size of the output image");
  }
  return OutputGridOf(chain);
}

std::vector<ImageTask>
ListImageTasks(const Flags & flags, const OclTransformChain & chain, const std::optional<AnyImage> & moving)
{
  const ResultSettings   settings(chain.GetMaps().back());
  std::vector<ImageTask> tasks;
  const auto             addIf = [&](bool isWanted, const std::string & name, TransformQuantity quantity) {
    if (isWanted)
    {
      tasks.push_back({ name + settings.Extension, FormatOf(quantity, chain.GetDimension()), false, [&chain, quantity] {
                         return SampleTransform(
                           *chain.GetAnyTransform(), quantity, WorkingOutputGridOf(chain), OutputGridOf(chain));
                       } });
    }
  };
  addIf(GetDefFlag(flags) == "all", "deformationField", TransformQuantity::Displacement);
  addIf(flags.Has("-jac"), "spatialJacobian", TransformQuantity::JacobianDeterminant);
  addIf(flags.Has("-jacmat"), "fullSpatialJacobian", TransformQuantity::JacobianMatrix);
  if (moving)
  {
    const auto compute = [&chain, &moving, settings] { return MakeResultImage(chain, settings, *moving); };
    tasks.push_back(
      { settings.Name + settings.Extension, { settings.Types.OutputType }, settings.IsCompressed, compute });
  }
  return tasks;
}

OclAnyTransform::Pointer
MakeExport(const OclTransformChain & chain, const Grid & moving, Log & log)
{
  const ProgressStep uncounted(0);
  if (!chain.UsesDirectionCosines() && moving.empty())
  {
    throw chain.GetMaps().back().MakeError(
      "UseDirectionCosines", "without them, the ITK transform depends on the moving image; give that image with -in");
  }
  auto              transform = InTrueSpace(chain, moving);
  const std::string unstorable = OclFindUnstorablePart(*transform);
  if (unstorable.empty())
  {
    return transform;
  }
  const Grid grid = RequireOutputGrid(chain);
  log.Warn("ITK's files cannot hold " + unstorable + ", so the export is a displacement field on the output grid");
  return ToFieldTransform(SampleTransform(*transform, TransformQuantity::Displacement, grid, grid));
}

void
WriteOutputs(const Flags & flags, const Outputs & outputs, const PathList & inputs, Log & log)
{
  OutputFolder             folder(flags.Get("-out"));
  std::vector<std::string> names;
  const auto               stage = [&](const std::string & name, const std::function<void(const fs::path &)> & write) {
    try
    {
      WriteInChildProcess([&] { write(folder.GetStagingPath() / name); });
    }
    catch (const std::system_error & error)
    {
      throw std::system_error(error.code(), "cannot write " + Quote(folder.GetPath() / name));
    }
    names.push_back(name);
  };
  for (const auto & points : outputs.Points)
  {
    stage(points.first, [&](const fs::path & file) {
      std::ofstream stream;
      stream.exceptions(std::ios::failbit | std::ios::badbit);
      stream.open(file, std::ios::binary);
      stream << points.second << std::flush;
    });
  }
  if (outputs.Exported)
  {
    stage(flags.Get("-export"), [&](const fs::path & file) { OclWriteTransformFile(*outputs.Exported, file); });
  }
  for (const auto & [task, image] : outputs.Images)
  {
    const ProgressStep step(0.2 / static_cast<double>(outputs.Images.size()));
    WriteImage(image, folder, task.Name, task.IsCompressed);
    names.push_back(task.Name);
  }
  folder.Commit(inputs);
  log.Inform("Written to " + Quote(folder.GetPath()) + ": " + Join(names, ", "));
}
} // namespace

void
RunTransformix(const Flags & flags, Log & log)
{
  const ProgressLine      progress("transformix-ocl");
  const OclTransformChain chain = ReadChain(flags.Get("-tp"));
  for (const std::string & warning : chain.GetWarnings())
  {
    log.Warn(warning);
  }
  PathList inputs = FilesOfChain(chain);
  inputs.insert(inputs.end(), { GetDefFlag(flags), flags.Get("-definv") });

  std::optional<AnyImage> moving;
  Grid                    movingGrid;
  if (flags.Has("-in"))
  {
    const fs::path file = flags.Get("-in");
    moving = ToScalarImage(ReadImage(file), Quote(file));
    movingGrid = FitToTransform(moving->GetGrid(), chain.GetDimension(), Quote(file));
    const PathList files = FilesOfImage(file);
    inputs.insert(inputs.end(), files.begin(), files.end());
  }
  const std::vector<ImageTask> tasks = ListImageTasks(flags, chain, moving);
  for (const ImageTask & task : tasks)
  {
    RequireWritable(fs::path(flags.Get("-out")) / task.Name, RequireOutputGrid(chain), task.Format);
  }

  Outputs outputs;
  outputs.Points = MapPoints(flags, chain, movingGrid, log);
  outputs.Exported = flags.Has("-export") ? MakeExport(chain, movingGrid, log) : nullptr;
  for (const ImageTask & task : tasks)
  {
    const ProgressStep step(0.8 / static_cast<double>(tasks.size()));
    outputs.Images.emplace_back(task, task.Compute());
  }
  WriteOutputs(flags, outputs, inputs, log);
}
} // namespace itk::ocl::apps
