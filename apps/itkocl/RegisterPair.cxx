// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "RegisterPair.h"

#include "LabelVote.h"
#include "QualityFile.h"
#include "RegisterOutputs.h"
#include "Warping.h"

#include "cli/Progress.h"
#include "elastix/files/TextFile.h"
#include "elastix/files/AffineMap.h"
#include "io/AnyTransformix.h"
#include "io/FolderLock.h"
#include "io/HostMemory.h"
#include "io/Messages.h"
#include "io/TransformFiles.h"
#include "io/WriteImage.h"
#include "mapping/Bounds.h"
#include "pairs/CompletionRecord.h"
#include "pairs/DescribeImage.h"
#include "pairs/InParallel.h"
#include "pairs/Report.h"
#include "pairs/Sampler.h"
#include "registration/Inputs.h"
#include "registration/dense/MemoryPlan.h"

#include <fmt/core.h>

#include <chrono>
#include <utility>

namespace itk::ocl::apps
{
using namespace io;

namespace
{
namespace fs = std::filesystem;

/** Past its outer voxels the field goes on as the affine map, so that its edge shows no false Jacobian. */
AnyImage
SampleField(const AnyImage & field, const Affine & affine, const AnyGrid & grid)
{
  const auto    dimension = static_cast<unsigned int>(grid.size());
  const Sampler sampler(field, dimension);
  const Grid &  nodes = sampler.GetGrid();
  const Grid    plane = DescribeGrid(grid);
  const Affine  toNodes = nodes.pointToIndex.After(plane.indexToPoint);
  AnyImage      displacements(grid, field.GetPixelFormat());
  auto *        next = reinterpret_cast<float *>(displacements.GetBuffer());
  const auto    sample = [&](const Coordinates & index) {
    Coordinates inside = index;
    for (unsigned int axis = 0; axis < dimension; ++axis)
    {
      inside[axis] = std::clamp(index[axis], 0.0, static_cast<double>(nodes.region.size[axis] - 1));
    }
    Coordinates vector = sampler.Interpolate(inside);
    if (inside != index)
    {
      const Coordinates point = nodes.indexToPoint(index);
      const Coordinates edge = nodes.indexToPoint(inside);
      const Coordinates mapped = affine(point);
      const Coordinates mappedEdge = affine(edge);
      for (unsigned int axis = 0; axis < dimension; ++axis)
      {
        vector[axis] += (mapped[axis] - point[axis]) - (mappedEdge[axis] - edge[axis]);
      }
    }
    next = std::copy_n(vector.begin(), dimension, next);
  };
  const Extent & size = plane.region.size;
  for (std::int64_t line = 0; line < CountLines(plane.region); ++line)
  {
    for (Coordinates pixel = reg::IndexOfPixel(size, line * size[0]); pixel[0] < static_cast<double>(size[0]);
         ++pixel[0])
    {
      sample(toNodes(pixel));
    }
  }
  return displacements;
}

std::string
Summarize(const OclRegistrationQuality & quality)
{
  return fmt::format(
    "Similarity {:.2f} before and {:.2f} after. Jacobian from {:.3g} to {:.3g}. Mean round trip {:.3f} voxels.",
    quality.SimilarityBefore,
    quality.SimilarityAfter,
    quality.LeastJacobian,
    quality.GreatestJacobian,
    quality.MeanRoundTrip);
}

/** The files are written side by side, each as soon as its pixels are on the host. */
void
WriteResults(Job &                  job,
             DenseResult &          result,
             const Flags &          flags,
             const RegisterInputs & inputs,
             bool                   votesOnLabels,
             RegisterOutputs &      outputs)
{
  const unsigned int dimension = inputs.GetDimension();
  const AnyImage &   fixed = inputs.GetImages("-f").front();
  const AnyImage &   moving = inputs.GetImages("-m").front();

  std::vector<InParallel<void>> writes;
  const auto write = [&](const AnyImage & image, const std::string & name, const ImageSources & sources) {
    const auto work = [=, &folder = outputs.Folder] { WriteCheckedImage(image, folder, name, false, sources); };
    // A series changes the folder's list of stale files, which one thread at a time may do.
    name.back() == '/' || elx::ExtensionOf(name) == ".dcm" ? work() : static_cast<void>(writes.emplace_back(work));
  };
  const auto writeField = [&](const StoredField & field, const AnyImage & image, const std::string & name) {
    AnyImage vectors(inputs.GetGridOf(image), FormatOf(TransformQuantity::Displacement, dimension));
    CopyToHost(job, field.vectors, vectors.GetBuffer());
    write(vectors, name, {});
    return vectors;
  };

  std::vector<std::string> notes{ Summarize(result.quality) };
  notes.insert(notes.end(), result.quality.Warnings.begin(), result.quality.Warnings.end());
  const AnyImage forward = writeField(result.forward, fixed, outputs.ForwardName);
  const auto     sample = [forward, affine = result.affine](const AnyGrid & grid) {
    return SampleField(forward, affine, grid);
  };
  const ReportContents report{ dimension, fixed, moving, flags.Get("-f"), flags.Get("-m"), sample, notes };
  writes.emplace_back([report, &folder = outputs.Folder] {
    // A PNG is always compressed. Asking for it selects ITK's level, which is lower than libpng's default.
    WriteCheckedImage(DrawReport(report), folder, RegisterOutputs::ReportName, true);
  });
  writeField(std::exchange(result.inverse, {}), moving, outputs.InverseName);

  const Warper warper(std::exchange(result.forward.vectors, {}), inputs.GetGridOf(fixed));
  auto         background = result.background.begin();
  for (std::size_t number = 0; number < outputs.WarpedNames.size(); ++number)
  {
    const AnyImage & image = inputs.GetImages("-m")[number];
    const auto       first = std::exchange(background, background + image.GetPixelFormat().Components);
    write(warper.WarpIntensities(image, { first, background }),
          outputs.WarpedNames[number],
          { flags.GetAll("-m")[number], flags.Get("-f") });
  }
  for (std::size_t number = 0; number < outputs.LabelNames.size(); ++number)
  {
    const AnyImage & labels = inputs.GetImages("-labels")[number];
    write(votesOnLabels ? WarpLabelsByVote(labels, forward) : warper.WarpLabels(labels),
          outputs.LabelNames[number],
          { flags.GetAll("-labels")[number], flags.Get("-f") });
  }
  WriteItkTransform(*elx::MakeAffineTransform(result.affine, dimension), outputs.Folder, RegisterOutputs::AffineName);
  std::for_each(writes.begin(), writes.end(), [](const InParallel<void> & written) { written.Get(); });
}
} // namespace

DenseResult
RegisterWithinHostMemory(Job &                                            job,
                         const DenseRequest &                             request,
                         const std::function<void(const DenseStatus &)> & observer)
{
  if (const double bytes = dense::PlanMemory(job, request).hostBytes; bytes > 0)
  {
    RequireHostMemory(bytes, "the levels and fields of a registration that exceeds the device's memory");
  }
  return RegisterDensely(job, request, observer);
}

PathList
RegisterPair(const Flags & flags, const RegisterSettings & settings, const OtherInputs & otherInputs, Log & log)
{
  const auto           start = std::chrono::steady_clock::now();
  const RegisterInputs inputs(flags);
  RegisterOutputs      outputs(flags, inputs, settings.Format, otherInputs);

  Job         job("itkocl register");
  DenseResult result;
  NameInMemoryError("cannot register " + Quote(flags.Get("-m")) + " to " + Quote(flags.Get("-f")), [&] {
    double progress = 0;
    result = RegisterWithinHostMemory(job, inputs.MakeRequest(settings.Options), [&](const DenseStatus & status) {
      static_cast<void>(ProgressStep(status.progress - std::exchange(progress, status.progress)));
    });
    WriteResults(job, result, flags, inputs, settings.VotesOnLabels, outputs);
  });

  const RunSummary run{ result.quality,
                        job.GetDeviceInfo().Name,
                        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(),
                        ListFilesIn(outputs.Folder.GetTemporaryPath()) };
  outputs.Folder.AddText(RegisterOutputs::QualityName, FormatQualityFile(flags, settings.Options, run));
  PathList names = outputs.Commit();
  std::for_each(result.quality.Warnings.begin(), result.quality.Warnings.end(), Warn);
  log.Inform(Summarize(result.quality) + "\nLook at " + Quote(outputs.Folder.GetPath() / RegisterOutputs::ReportName) +
             '.');
  return names;
}

PairOutcome
RegisterUnlessFinished(const ListedPair & pair, const RegisterSettings & settings, Log & log)
{
  std::string described = Describe(settings);
  for (const std::string & file : pair.Arguments.GetAll("-labels"))
  {
    described += DescribeInput("-labels", file);
  }
  const CompletionRecord record(pair.Arguments, described);
  if (record.FindMissingExtras())
  {
    return {};
  }
  const FolderLock lock(GetWritableFolder(pair));
  record.Write(RegisterPair(pair.Arguments, settings, pair.InputsOfOthers, log));
  return { true };
}
} // namespace itk::ocl::apps
