// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Transformix.h"

#include "ImageTasks.h"
#include "Points.h"

#include "cli/Progress.h"
#include "elastix/files/MatrixFile.h"
#include "elastix/files/StoredTransforms.h"
#include "io/AnyTransformix.h"
#include "io/Messages.h"
#include "io/TransformFiles.h"
#include "io/TransformReader.h"
#include "io/WriteImage.h"

#include <algorithm>
#include <tuple>

namespace itk::ocl::apps
{
using namespace io;

namespace
{
namespace fs = std::filesystem;

OclTransformChain
ReadElastixFile(TransformReader & reader, const fs::path & file)
try
{
  return reader.ReadChain(file);
}
catch (const OclFileError & error)
{
  const bool isMatrix = elx::IsMatrixFile(file);
  if (file != error.GetFile() || !fs::exists(file) || (!isMatrix && !OclIsTransformFile(file)))
  {
    throw;
  }
  // Another tool's transform has no output grid and no settings.
  throw OclFileError(
    file,
    0,
    std::string(R"(-tp needs a file of elastix; name this one in such a file, with (Transform "File") )"
                "and TransformFileName") +
      (isMatrix ? ", and give -convention, or use `itkocl resample --convention`" : ", or use `itkocl resample`"));
}

OclAnyTransform::Pointer
MakeExport(const OclTransformChain & chain, const AnyGrid & moving, const fs::path & name, Log & log)
{
  if (chain.IsSeries())
  {
    throw std::runtime_error(
      "ITK's files cannot hold a transform for each frame of a series; ask for its field, with -def all");
  }
  if (!chain.UsesDirectionCosines() && moving.empty())
  {
    throw chain.GetMaps().back().MakeError(
      "UseDirectionCosines", "without them, the ITK transform depends on the moving image; give that image with -in");
  }
  auto              transform = AnyTransformix(chain).GetPhysicalTransform(moving);
  const std::string unstorable = elx::FindUnstorablePart(*transform, name);
  if (unstorable.empty())
  {
    return transform;
  }
  const AnyGrid grid = RequireOutputGrid(chain);
  log.Warn("ITK's files cannot hold " + unstorable + ", so the export is a displacement field on the output grid");
  return ToFieldTransform(AnyTransformix(*transform, grid).Sample(TransformQuantity::Displacement));
}
} // namespace

void
RunTransformix(const Flags & flags, Log & log)
{
  const ProgressLine      progress("transformix-ocl");
  TransformReader         reader("-convention", flags.Get("-convention"));
  const OclTransformChain chain = ReadElastixFile(reader, flags.Get("-tp"));
  reader.WarnIfConventionIsUnused();
  for (const std::string & warning : chain.GetWarnings())
  {
    log.Warn(warning);
  }
  PathList inputs = FilesOfChain(chain);
  inputs.insert(inputs.end(), { flags.Get("-def"), flags.Get("-definv") });

  // One figure serves to plan and to run every task, so that the two agree.
  const HostMemory       memory(ReadHostMemory(flags));
  std::vector<ImageTask> tasks = ListFieldTasks(flags, chain, memory);
  AnyGrid                movingGrid;
  // The grid of -in, if both are given, is the one for points.
  for (const auto & [flag, content, suffix] :
       { std::tuple("-labels", ImageContent::Labels, "Labels"), std::tuple("-in", ImageContent::Intensities, "") })
  {
    if (flags.Has(flag))
    {
      const fs::path    file = flags.Get(flag);
      const ImageTask & task = tasks.emplace_back(MakeResampleTask(flags, file, content, chain, suffix, memory));
      movingGrid = task.MovingGrid;
      const PathList files = FilesOfImage(file);
      inputs.insert(inputs.end(), files.begin(), files.end());
    }
  }
  for (const ImageTask & task : tasks)
  {
    RequireWritable(fs::path(flags.Get("-out")) / task.Name, task.Filter.Output, task.Filter.Format);
  }

  OutputFolder             folder(flags.Get("-out"));
  std::vector<std::string> names;
  for (const auto & [name, text] : MapPoints(flags, chain, movingGrid, log))
  {
    folder.AddText(names.emplace_back(name), text);
  }
  if (flags.Has("-export"))
  {
    const std::string & name = names.emplace_back(flags.Get("-export"));
    WriteItkTransform(*MakeExport(chain, movingGrid, name, log), folder, name);
  }
  for (const ImageTask & task : tasks)
  {
    const ProgressStep step(1 / static_cast<double>(tasks.size()));
    task.Write(folder, inputs, memory);
    names.push_back(task.Name);
  }
  folder.Commit(inputs);
  log.Inform("Written to " + Quote(folder.GetPath()) + ": " + Join(names, ", "));
}
} // namespace itk::ocl::apps
