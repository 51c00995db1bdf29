// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "NumberTable.h"
#include "PlainGrids.h"
#include "Subcommands.h"
#include "io/Frames.h"
#include "io/ItkImages.h"
#include "io/LabelCodes.h"
#include "io/ReadImage.h"
#include "io/SameGrid.h"
#include "io/Warnings.h"

#include "itkOclLabelStatisticsImageFilter.h"

#include <fmt/core.h>

namespace itk::ocl::apps
{
using namespace io;

namespace
{
struct StatsOptions
{
  std::string Image;
  std::string Labels;
  bool        IsByFrame{};
  bool        IsCsv{};
};

/** The table of one run. It has a row for each frame, channel and label. */
class StatisticsTable
{
public:
  explicit StatisticsTable(const StatsOptions & options)
    : m_Options(options)
    , m_Image(ReadImage(options.Image))
  {
    if (!options.Labels.empty())
    {
      m_Codes = m_Labels.Encode(ReadImage(options.Labels), options.Labels);
      const bool servesEachFrame = CountFrames(m_Codes->GetGrid()) == 1;
      RequireSameGrid(options.Labels,
                      m_Codes->GetGrid(),
                      options.Image,
                      servesEachFrame ? FrameGridOf(m_Image.GetGrid()) : m_Image.GetGrid());
    }

    if (options.IsByFrame && CountFrames(m_Image.GetGrid()) == 1)
    {
      Warn(Quote(options.Image) +
           " is one frame, because only a fourth axis counts as time; save a series of 2D frames with one slice");
    }
    const std::size_t parts = options.IsByFrame ? CountFrames(m_Image.GetGrid()) : 1;
    for (std::size_t frame = 0; frame < parts; ++frame)
    {
      for (unsigned int channel = 0; channel < m_Image.GetPixelFormat().Components; ++channel)
      {
        FitsFloat(m_Image.GetPixelFormat().Type) ? this->AddRows<float>(frame, channel)
                                                 : this->AddRows<double>(frame, channel);
      }
    }
    if (m_LeftOut > 0)
    {
      Warn(
        fmt::format("{} of the values of {} are NaN or infinite, and are left out", m_LeftOut, Quote(options.Image)));
    }
  }

  const NumberTable &
  Get() const
  {
    return m_Table;
  }

private:
  using Codes = Image<LabelCodes::Code, 3>;

  /** Labels of one frame repeat. Without any, all voxels have the code 0. */
  Codes::Pointer
  CodesFor(const AnyGrid & stacked, std::size_t frame) const
  {
    auto codes = ImageOnGrid<Codes>(stacked);
    codes->Allocate(true);
    if (m_Codes)
    {
      const AnyImage part =
        m_Options.IsByFrame && CountFrames(m_Codes->GetGrid()) > 1 ? FrameOf(*m_Codes, frame) : *m_Codes;
      for (std::size_t first = 0; first < codes->GetPixelContainer()->Size(); first += part.GetNumberOfPixels())
      {
        part.GetComponent(0, codes->GetBufferPointer() + first);
      }
    }
    return codes;
  }

  template <typename TImage>
  static typename OclLabelStatisticsImageFilter<TImage, Codes>::Pointer
  Measure(const TImage & values, const Codes & codes)
  {
    auto filter = OclLabelStatisticsImageFilter<TImage, Codes>::New();
    filter->SetInput(&values);
    filter->SetLabelInput(&codes);
    filter->Update();
    return filter;
  }

  /** ITK's formula for a deviation cancels where the mean is far larger. Such labels are measured again, less their
   * means, which this takes from the values. */
  template <typename TImage, typename TFilter>
  TFilter
  MeasureAboutMeans(TImage & values, const Codes & codes, const TFilter & plain) const
  {
    using Value = typename TImage::PixelType;
    std::vector<Value> means(m_Labels.GetLabels().size() + 1);
    bool               cancels = false;
    for (const LabelCodes::Code code : m_Labels.SortCodes())
    {
      if (plain->GetCount(code) > 1 && !(plain->GetSigma(code) >= 1e-3 * std::abs(plain->GetMean(code))))
      {
        means[code] = static_cast<Value>(plain->GetMean(code));
        cancels = true;
      }
    }
    if (!cancels)
    {
      return plain;
    }
    Value * const first = values.GetBufferPointer();
    std::transform(first,
                   first + values.GetPixelContainer()->Size(),
                   codes.GetBufferPointer(),
                   first,
                   [&means](Value value, auto code) { return value - means[code]; });
    values.Modified();
    return Measure(values, codes);
  }

  template <typename TValue>
  void
  AddRows(std::size_t frame, unsigned int channel)
  {
    const AnyImage part = m_Options.IsByFrame ? FrameOf(m_Image, frame) : m_Image;
    const AnyGrid  stacked = StackedGridOf(part.GetGrid());
    const auto     values = ImageOnGrid<Image<TValue, 3>>(stacked);
    values->Allocate();
    part.GetComponent(channel, values->GetBufferPointer());

    // Values that are not finite get a code of their own, which has no row.
    const Codes::Pointer codes = this->CodesFor(stacked, frame);
    const auto           spare = static_cast<LabelCodes::Code>(m_Labels.GetLabels().size());
    LabelCodes::Code *   first = codes->GetBufferPointer();
    std::transform(
      first, first + part.GetNumberOfPixels(), values->GetBufferPointer(), first, [spare](auto code, TValue value) {
        return std::isfinite(value) ? code : spare;
      });

    const auto filter = Measure(*values, *codes);
    const auto centred = this->MeasureAboutMeans(*values, *codes, filter);
    m_LeftOut += filter->GetCount(spare);

    const double voxelVolume = VoxelVolumeOf(m_Image.GetGrid()) / static_cast<double>(CountFrames(part.GetGrid()));
    for (const LabelCodes::Code code : m_Labels.SortCodes())
    {
      // The label 0 has a code even if no voxel has it.
      if (const auto count = static_cast<std::int64_t>(filter->GetCount(code)); count > 0 || code != 0 || !m_Codes)
      {
        const auto ifAny = [count](double value) { return count > 0 ? value : NAN; };
        m_Table.Rows.emplace_back();
        this->AddCell("frame", static_cast<std::int64_t>(frame), m_Options.IsByFrame);
        this->AddCell("channel", std::int64_t{ channel }, m_Image.GetPixelFormat().Components > 1);
        this->AddCell("label", m_Labels.GetLabels()[code], m_Codes.has_value());
        this->AddCell("voxels", count);
        this->AddCell("volume", static_cast<double>(count) * voxelVolume);
        this->AddCell("mean", ifAny(filter->GetMean(code)));
        this->AddCell("sd", ifAny(centred->GetSigma(code)));
        this->AddCell("min", ifAny(filter->GetMinimum(code)));
        this->AddCell("max", ifAny(filter->GetMaximum(code)));
        this->AddCell("sum", filter->GetSum(code));
      }
    }
  }

  void
  AddCell(const char * column, NumberTable::Cell value, bool isShown = true)
  {
    if (isShown)
    {
      m_Table.Rows.back().push_back(value);
      m_Table.Columns.resize(std::max(m_Table.Columns.size(), m_Table.Rows.back().size()), column);
    }
  }

  const StatsOptions &    m_Options;
  AnyImage                m_Image;
  LabelCodes              m_Labels;
  std::optional<AnyImage> m_Codes;
  NumberTable             m_Table;
  std::size_t             m_LeftOut{};
};
} // namespace

void
AddStatsCommand(CLI::App & program)
{
  const auto options = std::make_shared<StatsOptions>();
  CLI::App & command =
    *program.add_subcommand("stats", "Print the volume, mean, deviation and range of an image's values");
  AddFileOption(command, "IMAGE", options->Image, "An image of 1 to 4 dimensions, or a DICOM folder")->required();
  AddFileOption(
    command, "--labels", options->Labels, "Give a row for each label of this image, which is on the same grid");
  command.add_flag("--frames", options->IsByFrame, "Give rows for each frame of a series, and not for all together");
  AddCsvFlag(command, options->IsCsv);
  command.callback([options] {
    NameInMemoryError("cannot measure " + Quote(options->Image),
                      [&] { StatisticsTable(*options).Get().Print(options->IsCsv); });
  });
}
} // namespace itk::ocl::apps
