// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Transformix.h"

#include "Points.h"

#include "cli/Progress.h"
#include "elastix/files/MatrixFile.h"
#include "elastix/files/StoredTransforms.h"
#include "io/AnyTransformix.h"
#include "io/ElastixImages.h"
#include "io/Frames.h"
#include "io/Messages.h"
#include "io/MovingImage.h"
#include "io/ReadImage.h"
#include "io/SingleSlice.h"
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

struct ImageTask
{
  std::string               Name;
  AnyGrid                   Grid;
  PixelFormat               Format;
  bool                      IsCompressed{};
  std::function<AnyImage()> Compute;
  ImageSources              Sources{};
};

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

/** The output grid, for work that cannot do without its size. */
AnyGrid
RequireOutputGrid(const OclTransformChain & chain)
{
  if (!chain.GetMaps().back().Has("Size"))
  {
    throw chain.GetMaps().back().MakeError("Size", "the key is missing; it gives the size of the output image");
  }
  return AnyTransformix(chain).GetOutputGrid();
}

/** Serves -def all, -jac and -jacmat. */
std::vector<ImageTask>
ListFieldTasks(const Flags & flags, const OclTransformChain & chain)
{
  const AnyTransformix   transformix(chain);
  const ResultSettings   settings(chain.GetMaps().back());
  std::vector<ImageTask> tasks;
  const auto             addIf = [&](bool isWanted, const std::string & name, TransformQuantity quantity) {
    if (isWanted)
    {
      RequireSampleable(quantity, chain.IsSeries());
      tasks.push_back({ name + settings.Extension,
                        RequireOutputGrid(chain),
                        FormatOf(quantity, chain.GetDimension()),
                        false,
                        [transformix, quantity] { return transformix.Sample(quantity, ShowProgressOf); } });
    }
  };
  addIf(GetDefFlag(flags) == "all", "deformationField", TransformQuantity::Displacement);
  addIf(flags.Has("-jac"), "spatialJacobian", TransformQuantity::JacobianDeterminant);
  addIf(flags.Has("-jacmat"), "fullSpatialJacobian", TransformQuantity::JacobianMatrix);
  return tasks;
}

/** `suffix` follows the ResultImageName. */
ImageTask
MakeResampleTask(const MovingImage & moving, const OclTransformChain & chain, const std::string & suffix)
{
  const OclParameterMap & map = chain.GetMaps().back();
  const ResultSettings    settings(map);
  const auto              compute = [moving, &chain] {
    const AnyImage &  image = moving.GetImage();
    const std::size_t parts = CountFrames(image.GetGrid()) * image.GetPixelFormat().Components;
    std::size_t       started = 0;
    moving.WarnIfLabelsAreMixed(chain.GetMaps().back(), "give it with -labels instead of -in to keep them");
    return moving.Apply(
      chain, [&](ProcessObject & filter) { ShowProgressOfPart(filter, std::min(started++, parts - 1), parts); });
  };
  return { settings.Name + suffix + settings.Extension,
           moving.GetResultGrid(RequireOutputGrid(chain)),
           moving.GetResultFormat(map),
           settings.IsCompressed,
           compute };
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
  inputs.insert(inputs.end(), { GetDefFlag(flags), flags.Get("-definv") });

  std::vector<ImageTask> tasks = ListFieldTasks(flags, chain);
  AnyGrid                movingGrid;
  // The grid of -in, if both are given, is the one for points.
  for (const auto & [flag, content, suffix] :
       { std::tuple("-labels", ImageContent::Labels, "Labels"), std::tuple("-in", ImageContent::Intensities, "") })
  {
    if (flags.Has(flag))
    {
      const fs::path    file = flags.Get(flag);
      const MovingImage moving(
        WithElastixDirection(ReadImage(file), chain.GetDimension(), Quote(file)), Quote(file), content);
      movingGrid = FitFrameToTransform(moving.GetImage().GetGrid(), chain.GetDimension(), Quote(file));
      tasks.emplace_back(MakeResampleTask(moving, chain, suffix)).Sources.Pixels = file;
      const PathList files = FilesOfImage(file);
      inputs.insert(inputs.end(), files.begin(), files.end());
    }
  }
  for (const ImageTask & task : tasks)
  {
    RequireWritable(fs::path(flags.Get("-out")) / task.Name, task.Grid, task.Format);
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
    const std::string  failure = "cannot compute " + Quote(task.Name) + " of " + FormatSize(task.Grid) + " pixels";
    WriteCheckedImage(
      NameInMemoryError(failure, task.Compute), folder, names.emplace_back(task.Name), task.IsCompressed, task.Sources);
  }
  folder.Commit(inputs);
  log.Inform("Written to " + Quote(folder.GetPath()) + ": " + Join(names, ", "));
}
} // namespace itk::ocl::apps
