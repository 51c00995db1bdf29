// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "ImageTasks.h"

#include "cli/Progress.h"
#include "io/ElastixImages.h"
#include "io/Frames.h"
#include "io/Messages.h"
#include "io/Overlap.h"
#include "io/SingleSlice.h"
#include "io/WriteImage.h"

namespace itk::ocl::apps
{
using namespace io;

namespace
{
constexpr const char * LabelsCure = "give it with -labels instead of -in to keep them";

/** Shows the progress of the filters that resample the image's frames and components. */
AnyTransformix::FilterCallback
ShowProgressOfParts(const AnyGrid & grid, const PixelFormat & format)
{
  const std::size_t parts = CountFrames(grid) * format.Components;
  return [parts, started = std::make_shared<std::size_t>()](ProcessObject & filter) {
    ShowProgressOfPart(filter, std::min((*started)++, parts - 1), parts);
  };
}

void
ResampleAtOnce(ImageTask & task, const MovingImage & moving, const OclTransformChain & chain)
{
  task.ComputeWhole = [moving, &chain, format = task.Filter.Format] {
    moving.WarnIfLabelsAreMixed(chain.GetMaps().back(), LabelsCure);
    return moving.Apply(chain, ShowProgressOfParts(moving.GetGrid(), format));
  };
}

void
ResampleInPieces(ImageTask & task, const MovingImage & moving, const OclTransformChain & chain)
{
  moving.WarnIfLabelsAreMixed(chain.GetMaps().back(), LabelsCure);
  const MovingImage::Resampling resampling = moving.Prepare(chain);
  const auto                    isBlank = std::make_shared<bool>(true);

  task.Filter.Needs.FindInput = [whole = resampling.Transformix, grid = moving.GetGrid()](const Box & output) {
    return whole.FindMovingBox(grid, output);
  };
  task.Filter.Run = [resampling, isBlank, grid = moving.GetGrid()](const AnyImage & pixels, const Piece & piece) {
    AnyTransformix part = resampling.Transformix.Crop(piece.Output);
    part.SetMovingPart(grid, piece.Input);
    AnyImage result = part.ResampleImage(pixels,
                                         resampling.ResultType,
                                         ShowProgressOfParts(pixels.GetGrid(), pixels.GetPixelFormat()),
                                         resampling.HasNonFinite);
    *isBlank = *isBlank && IsBlank(result);
    return result;
  };
  task.AfterPieces = [moving, isBlank, &chain] {
    if (*isBlank)
    {
      moving.ExplainBlankResult(chain);
    }
  };
}

/** The frames of a groupwise result are resampled together, so it has no pieces. */
bool
RunsAtOnce(const ImageTask & task, const OclTransformChain & chain, const HostMemory & memory)
{
  return chain.IsSeries() || FitsAtOnce(task.Input.get(), task.Filter, memory);
}
} // namespace

void
ImageTask::Write(OutputFolder & folder, const PathList & inputs, const HostMemory & memory) const
{
  if (!ComputeWhole)
  {
    FilterInPieces(Input.get(), Filter, folder, Name, inputs, memory);
    AfterPieces();
    return;
  }
  const std::string failure = "cannot compute " + Quote(Name) + " of " + FormatSize(Filter.Output) + " pixels";
  WriteCheckedImage(
    NameInMemoryError(failure, ComputeWhole), folder, Name, Filter.Compresses, { Input ? Input->GetPath() : "", {} });
}

std::optional<double>
ReadHostMemory(const Flags & flags)
{
  const std::string           name = "--host-memory";
  const std::optional<double> bytes = ParseByteCount(flags.Get(name));
  if (flags.Has(name) && !bytes)
  {
    throw CommandLineError(name + " must be followed by a size above 0, such as 512M or 1.5G");
  }
  return bytes;
}

AnyGrid
RequireOutputGrid(const OclTransformChain & chain)
{
  if (!chain.GetMaps().back().Has("Size"))
  {
    throw chain.GetMaps().back().MakeError("Size", "the key is missing; it gives the size of the output image");
  }
  return AnyTransformix(chain).GetOutputGrid();
}

std::vector<ImageTask>
ListFieldTasks(const Flags & flags, const OclTransformChain & chain, const HostMemory & memory)
{
  const AnyTransformix   transformix(chain);
  const ResultSettings   settings(chain.GetMaps().back());
  std::vector<ImageTask> tasks;
  const auto             addIf = [&](bool isWanted, const std::string & name, TransformQuantity quantity) {
    if (!isWanted)
    {
      return;
    }
    RequireSampleable(quantity, chain.IsSeries());
    const auto run = [transformix, quantity](const AnyImage &, const Piece & piece) {
      return transformix.Crop(piece.Output).Sample(quantity, ShowProgressOf);
    };
    const PieceNeeds needs{ [](const Box &) { return Box(); } };
    ImageTask        task{ name + settings.Extension,
                    { RequireOutputGrid(chain), FormatOf(quantity, chain.GetDimension()), needs, run, {} } };
    if (RunsAtOnce(task, chain, memory))
    {
      task.ComputeWhole = [transformix, quantity] { return transformix.Sample(quantity, ShowProgressOf); };
    }
    tasks.push_back(task);
  };
  addIf(flags.Get("-def") == "all", "deformationField", TransformQuantity::Displacement);
  addIf(flags.Has("-jac"), "spatialJacobian", TransformQuantity::JacobianDeterminant);
  addIf(flags.Has("-jacmat"), "fullSpatialJacobian", TransformQuantity::JacobianMatrix);
  return tasks;
}

ImageTask
MakeResampleTask(const Flags &                 flags,
                 const std::filesystem::path & file,
                 ImageContent                  content,
                 const OclTransformChain &     chain,
                 const std::string &           suffix,
                 const HostMemory &            memory)
{
  const OclParameterMap & map = chain.GetMaps().back();
  const ResultSettings    settings(map);
  const auto              input = std::make_shared<InputFile>(file, memory);
  const PixelFormat &     own = input->GetHeader().Format;
  const AnyGrid           grid = WithElastixDirection(input->GetHeader().Axes, chain.GetDimension(), Quote(file));
  const AnyGrid           frame = FitFrameToTransform(grid, chain.GetDimension(), Quote(file));

  // A component and its result in float or double, and a spline's coefficients.
  const double      value = FitsFloat(own.Type) ? sizeof(float) : sizeof(double);
  const PieceNeeds  needs{ {}, value + sizeof(double), value };
  const PixelFormat asked{ content == ImageContent::Labels ? own.Type : settings.Type, own.Components, own.Kind };
  ImageTask         task{ settings.Name + suffix + settings.Extension,
                  { WithTimeOf(grid, RequireOutputGrid(chain)), asked, needs, {}, {}, settings.IsCompressed },
                  input,
                  frame };

  if (RunsAtOnce(task, chain, memory))
  {
    AnyImage          pixels = input->TakeWhole();
    const MovingImage moving({ grid, own, { pixels.GetBuffer(), [pixels](std::byte *) {} } }, Quote(file), content);
    task.Filter.Format = moving.GetResultFormat(map);
    ResampleAtOnce(task, moving, chain);
    return task;
  }
  input->PrepareParts(flags.Get("-out"), memory);
  const auto        parts = [input, memory](const auto & visit) { input->ForEachPart(memory.Share / 4, visit); };
  const MovingImage moving(grid, own, parts, Quote(file), content);
  task.Filter.Format = moving.GetResultFormat(map);
  ResampleInPieces(task, moving, chain);
  return task;
}
} // namespace itk::ocl::apps
