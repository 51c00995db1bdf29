// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "AlignedMean.h"
#include "MotionReport.h"
#include "MotionSeries.h"
#include "RegisterSettings.h"
#include "Subcommands.h"
#include "cli/Progress.h"
#include "elastix/files/AffineMap.h"
#include "io/AnyTransformix.h"
#include "io/FolderLock.h"
#include "io/TransformFiles.h"
#include "io/ValueSummary.h"
#include "io/Warnings.h"
#include "io/WriteImage.h"
#include "pairs/DescribeImage.h"
#include "pairs/FileList.h"
#include "registration/dense/NothingToAlignError.h"

#include "detail/itkOclTransformDescription.h"

#include <fmt/core.h>

#include <regex>

namespace itk::ocl::apps
{
using namespace io;

namespace
{
namespace fs = std::filesystem;

constexpr const char * TransformsFolder = "transforms";

/** Of a human head, in millimetres. */
constexpr double UsualRadius = 50;

struct MotionOptions
{
  std::string           Input;
  std::string           Folder;
  std::string           Model{ "rigid" };
  std::string           Reference{ "mean" };
  std::string           Format{ "nii.gz" };
  std::optional<double> Radius;
};

std::optional<std::int64_t>
ParseReference(const std::string & text, std::size_t frameCount)
{
  if (text == "mean")
  {
    return std::nullopt;
  }
  if (!std::regex_match(text, std::regex(R"(\d{1,9})")) || std::stoul(text) >= frameCount)
  {
    throw CLI::ValidationError("--reference", fmt::format("give mean, or a frame from 0 to {}", frameCount - 1));
  }
  return std::stol(text);
}

/** Writes each frame's transform, and resamples the frame through it. */
class MotionCorrection
{
public:
  MotionCorrection(const MotionSeries & series, const std::vector<motion::FrameMotion> & motions, OutputFolder & folder)
    : m_Series(series)
    , m_Motions(motions)
    , m_Folder(folder)
    , m_Corrected(series.GetImage().GetGrid(), series.GetImage().GetPixelFormat())
  {
    fs::create_directory(folder.GetTemporaryPath() / TransformsFolder);
  }

  AnyImage
  ApplyLinearly()
  {
    for (std::size_t frame = 0; frame < m_Motions.size(); ++frame)
    {
      const ProgressStep step(0.5 / static_cast<double>(m_Motions.size()));
      const auto         transform = elx::MakeAffineTransform(m_Motions[frame].map, this->GetDimension());
      WriteItkTransform(*transform, m_Folder, NameOf(frame, "mat"));
      this->Resample(frame, *transform);
    }
    return m_Corrected;
  }

  /** Without a reference, a first round of registrations sharpens the mean. */
  AnyImage
  Deform(std::optional<std::int64_t> reference)
  {
    const AnyGrid & grid = m_Series.GetFrameGrid();
    const double    share = (reference ? 0.5 : 0.25) / static_cast<double>(m_Motions.size());
    AnyImage        fixed = reference ? this->BrightnessAt(*reference) : this->AverageLinearly();
    if (!reference)
    {
      AlignedMean mean(grid, fixed.GetPixelFormat());
      bool        isAnyAligned = false;
      for (std::size_t frame = 0; frame < m_Motions.size(); ++frame)
      {
        const ProgressStep step(share);
        Job                job("itkocl motion");
        const WarningScope quiet([](const std::string &) {});
        if (const auto result = this->Register(job, fixed, frame))
        {
          mean.Add(this->BrightnessAt(frame), *result);
          isAnyAligned = true;
        }
      }
      fixed = isAnyAligned ? mean.GetImage() : fixed;
    }

    for (std::size_t frame = 0; frame < m_Motions.size(); ++frame)
    {
      const ProgressStep step(share);
      const AnyImage     field = this->FindField(fixed, frame, reference == static_cast<std::int64_t>(frame));
      WriteCheckedImage(field, m_Folder, NameOf(frame, "nii.gz"), false);
      this->Resample(frame, *ToFieldTransform(field));
    }
    return m_Corrected;
  }

private:
  static fs::path
  NameOf(std::size_t frame, const char * extension)
  {
    return fs::path(TransformsFolder) / fmt::format("frame{:04}.{}", frame, extension);
  }

  unsigned int
  GetDimension() const
  {
    return m_Series.GetFrameGrid().size();
  }

  AnyImage
  BrightnessAt(std::size_t frame) const
  {
    return m_Series.FrameIn(m_Series.GetBrightness(), frame);
  }

  AnyImage
  AverageLinearly() const
  {
    AnyImage           mean(m_Series.GetFrameGrid(), { ScalarType::Float32 });
    std::vector<float> sums(mean.GetNumberOfPixels());
    std::vector<float> values(sums.size());
    for (std::size_t frame = 0; frame < m_Motions.size(); ++frame)
    {
      AnyTransformix(*elx::MakeAffineTransform(m_Motions[frame].map, this->GetDimension()), m_Series.GetFrameGrid())
        .ResampleImage(this->BrightnessAt(frame), ScalarType::Float32)
        .GetComponent(0, values.data());
      std::transform(sums.begin(), sums.end(), values.begin(), sums.begin(), [this](float sum, float value) {
        return sum + value / static_cast<float>(m_Motions.size());
      });
    }
    mean.SetComponent(0, sums.data());
    return mean;
  }

  /** The reference frame, and one that cannot be registered, get the field of their linear motion. */
  AnyImage
  FindField(const AnyImage & fixed, std::size_t frame, bool isReference) const
  {
    const AnyGrid & grid = m_Series.GetFrameGrid();
    if (!isReference)
    {
      Job job("itkocl motion");
      if (const auto result = this->Register(job, fixed, frame))
      {
        AnyImage field(grid, FormatOf(TransformQuantity::Displacement, this->GetDimension()));
        CopyToHost(job, result->forward.vectors, field.GetBuffer());
        return field;
      }
    }
    return AnyTransformix(*elx::MakeAffineTransform(m_Motions[frame].map, this->GetDimension()), grid)
      .Sample(TransformQuantity::Displacement);
  }

  /** Empty for a frame that cannot be registered, such as a blank one. */
  std::optional<DenseResult>
  Register(Job & job, const AnyImage & fixed, std::size_t frame) const
  try
  {
    DenseRequest request{ { DescribeImage(fixed, this->GetDimension()) },
                          { DescribeImage(this->BrightnessAt(frame), this->GetDimension()) } };
    request.initialTransform = DescribePointMap(m_Motions[frame].map, true, ScalarType::Float64);
    return RegisterDensely(job, request);
  }
  catch (const dense::NothingToAlignError &)
  {
    Warn(fmt::format("frame {} has nothing that a deformation could align, so it is only moved rigidly", frame));
    return std::nullopt;
  }

  /** By a cubic spline. Whole numbers are rounded, where transformix would drop their fractions. */
  void
  Resample(std::size_t frame, const OclAnyTransform & transform)
  {
    const PixelFormat & format = m_Corrected.GetPixelFormat();
    const ScalarType    real = FitsFloat(format.Type) ? ScalarType::Float32 : ScalarType::Float64;
    OclParameterMap     settings;
    settings.Set("MovingInternalImagePixelType", { FitsFloat(format.Type) ? "float" : "double" });
    const AnyImage moving = m_Series.FrameIn(m_Series.GetImage(), frame);
    const AnyImage result =
      AnyTransformix(transform, m_Series.GetFrameGrid(), settings)
        .ResampleImage(moving, real, {}, IsFloating(format.Type) && ValueSummary::Of(moving, real).HasNonFinite);
    ConvertValues(result.GetBuffer(),
                  { real },
                  m_Series.FrameIn(m_Corrected, frame).GetBuffer(),
                  { format.Type },
                  result.GetNumberOfPixels() * format.Components);
  }

  const MotionSeries &                     m_Series;
  const std::vector<motion::FrameMotion> & m_Motions;
  OutputFolder &                           m_Folder;
  AnyImage                                 m_Corrected;
};

/** No file of another run may pass for one of this. So a hidden file lists them, for the next run to remove. */
void
ReplaceEarlierRun(OutputFolder & folder)
{
  constexpr const char * listName = ".itkocl-motion-files";
  const std::string      earlier = ReadRecord(folder.GetPath() / listName);
  std::string_view       rest = earlier;
  for (const fs::path & name : FindStanding(TakeFileList(rest), folder.GetPath()))
  {
    folder.RemoveOnCommit(name);
  }
  folder.AddText(listName,
                 FormatFileList(ListFiles(folder.GetTemporaryPath(), ListFilesIn(folder.GetTemporaryPath()))));
}

void
WarnIfSmallerThanHead(const AnyGrid & frame)
{
  double width = 0;
  for (const Axis & axis : frame)
  {
    width = std::max(width, static_cast<double>(axis.Size) * axis.Spacing);
  }
  if (width < UsualRadius)
  {
    Warn(fmt::format("the frames are only {:.3g} wide, but the framewise displacement counts rotations at the radius "
                     "{} of a human head in mm; give --radius, such as {:.2g}",
                     width,
                     UsualRadius,
                     width / 4));
  }
}

void
RunMotion(const MotionOptions & options)
{
  const std::string correctedName = "corrected." + ParseFormat(options.Format);
  const double      radius = options.Radius.value_or(UsualRadius);
  if (!(radius >= 0 && std::isfinite(radius)))
  {
    throw CLI::ValidationError("--radius", "give a length of 0 or more");
  }
  const FolderLock   lock(options.Folder);
  const MotionSeries series(options.Input);
  const auto         reference = ParseReference(options.Reference, series.CountFrames());
  const PathList     inputs = FilesOfImage(options.Input);
  OutputFolder       folder(options.Folder);
  RequireWritable(folder.GetPath() / correctedName, series.GetImage().GetGrid(), series.GetImage().GetPixelFormat());
  folder.RequireReplaceable(correctedName, inputs);

  std::optional<ProgressLine>      progress(std::in_place, "motion");
  std::vector<motion::FrameMotion> motions;
  {
    Job job("itkocl motion");
    motions =
      motion::EstimateMotion(job, series.Describe(), { options.Model == "affine", reference }, [](double share) {
        static_cast<void>(ProgressStep(share / 2));
      });
  }
  MotionCorrection correction(series, motions, folder);
  const AnyImage corrected = options.Model == "deformable" ? correction.Deform(reference) : correction.ApplyLinearly();
  WriteCheckedImage(corrected, folder, correctedName, false, { options.Input, options.Input });

  const MotionReport report(series.Describe(), motions, radius);
  folder.AddText("motion.csv", report.FormatCsv());
  WriteCheckedImage(report.Draw(), folder, "motion.png", false);
  ReplaceEarlierRun(folder);
  folder.Commit(inputs);

  progress.reset();
  report.WarnOfMisfits();
  if (!options.Radius)
  {
    WarnIfSmallerThanHead(series.GetFrameGrid());
  }
  fmt::print("{}\nLook at {}.\n", report.Summarize(), Quote(folder.GetPath() / "motion.png"));
}
} // namespace

void
AddMotionCommand(CLI::App & program)
{
  const auto options = std::make_shared<MotionOptions>();
  CLI::App & command = *program.add_subcommand("motion", "Align the frames of a series, and measure their motion");
  AddFileOption(command, "SERIES", options->Input, "A 3D or 4D image whose last axis is time")->required();
  AddFileOption(command, "OUTDIR", options->Folder, "Gets corrected, transforms, motion.csv and motion.png")
    ->required();
  command.add_option("--model", options->Model, "Default: rigid")
    ->type_name("NAME")
    ->check(CLI::IsMember({ "rigid", "affine", "deformable" }));
  command.add_option("--reference", options->Reference, "The frame that stays, counted from 0, or mean. Default: mean")
    ->type_name("FRAME");
  command.add_option("--radius", options->Radius, "Turns a rotation into a framewise displacement. Default: 50")
    ->type_name("LENGTH");
  command.add_option("--format", options->Format, "Of the corrected series. Default: nii.gz")->type_name("EXT");
  command.callback(
    [options] { NameInMemoryError("cannot correct " + Quote(options->Input), [&] { RunMotion(*options); }); });
}
} // namespace itk::ocl::apps
