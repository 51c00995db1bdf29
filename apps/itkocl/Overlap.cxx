// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "NumberTable.h"
#include "PlainGrids.h"
#include "Subcommands.h"
#include "cli/Progress.h"
#include "io/ItkImages.h"
#include "io/LabelCodes.h"
#include "io/LabelDetector.h"
#include "io/ReadImage.h"
#include "io/SameGrid.h"
#include "io/Warnings.h"

#include "itkOclLabelOverlapMeasuresImageFilter.h"
#include "itkOclLabelStatisticsImageFilter.h"
#include "itkOclSurfaceDistances.h"

#include <fmt/core.h>

namespace itk::ocl::apps
{
using namespace io;

namespace
{
struct OverlapOptions
{
  std::array<std::string, 2> Files;
  bool                       SkipsDistances{};
  bool                       IsCsv{};
};

template <unsigned int VDimension>
class LabelComparison
{
public:
  LabelComparison(const std::array<AnyImage, 2> & codes, const AnyGrid & grid)
  {
    for (const std::size_t side : { 0, 1 })
    {
      m_Images[side] = ViewAsItkImage<Codes>(codes[side], grid);
      m_VoxelVolumes[side] = VoxelVolumeOf(codes[side].GetGrid());
      m_Extents[side]->SetInput(m_Images[side]);
      m_Extents[side]->SetLabelInput(m_Images[side]);
      m_Extents[side]->Update();
    }
    m_Overlap->SetSourceImage(m_Images[0]);
    m_Overlap->SetTargetImage(m_Images[1]);
    m_Overlap->Update();
  }

  bool
  IsInBoth(LabelCodes::Code code) const
  {
    return m_Extents[0]->GetCount(code) > 0 && m_Extents[1]->GetCount(code) > 0;
  }

  /** All the columns after the label. */
  std::vector<NumberTable::Cell>
  Measure(LabelCodes::Code code, bool withDistances) const
  {
    const auto                     inFirst = static_cast<std::int64_t>(m_Extents[0]->GetCount(code));
    const auto                     inSecond = static_cast<std::int64_t>(m_Extents[1]->GetCount(code));
    std::vector<NumberTable::Cell> cells{
      m_Overlap->GetDiceCoefficient(code), inFirst, inSecond, inFirst * m_VoxelVolumes[0], inSecond * m_VoxelVolumes[1]
    };
    if (withDistances)
    {
      OclSurfaceDistances distances{ NAN, NAN, NAN };
      if (this->IsInBoth(code))
      {
        const Region both = ToRegion(m_Extents[0]->GetRegion(code)).Enclosing(ToRegion(m_Extents[1]->GetRegion(code)));
        distances = OclMeasureSurfaceDistances<Codes>(m_Images[0], m_Images[1], code, ToImageRegion<VDimension>(both));
      }
      cells.insert(cells.end(), { distances.Mean, distances.Percentile95, distances.Greatest });
    }
    return cells;
  }

private:
  using Codes = Image<LabelCodes::Code, VDimension>;
  using Extents = OclLabelStatisticsImageFilter<Codes, Codes>;
  using Overlap = OclLabelOverlapMeasuresImageFilter<Codes>;

  std::array<typename Codes::Pointer, 2>   m_Images;
  std::array<double, 2>                    m_VoxelVolumes{};
  std::array<typename Extents::Pointer, 2> m_Extents{ Extents::New(), Extents::New() };
  typename Overlap::Pointer                m_Overlap{ Overlap::New() };
};

template <unsigned int VDimension>
NumberTable
CompareLabels(const OverlapOptions &          options,
              const LabelCodes &              labels,
              const std::array<AnyImage, 2> & codes,
              const AnyGrid &                 grid)
{
  NumberTable table{ { "label", "dice", "voxels_a", "voxels_b", "volume_a", "volume_b" } };
  if (!options.SkipsDistances)
  {
    table.Columns.insert(table.Columns.end(), { "distance_mean", "distance_95", "distance_max" });
  }

  const LabelComparison<VDimension> comparison(codes, grid);
  const auto                        count = static_cast<double>(labels.GetLabels().size() - 1);
  double                            sum = 0;
  bool                              sharesLabels = false;
  for (const LabelCodes::Code code : labels.SortCodes())
  {
    if (code != 0)
    {
      const ProgressStep step(1 / count);
      auto &             row = table.Rows.emplace_back(comparison.Measure(code, !options.SkipsDistances));
      sum += std::get<double>(row.front());
      sharesLabels = sharesLabels || comparison.IsInBoth(code);
      row.emplace(row.begin(), labels.GetLabels()[code]);
    }
  }
  if (!sharesLabels)
  {
    Warn("the images have no label in common; check that they number their labels alike");
  }
  table.Summary = fmt::format("Mean Dice of {} label{}: {:.4f}", table.Rows.size(), count == 1 ? "" : "s", sum / count);
  return table;
}

AnyImage
ReadCodes(const std::string & file, LabelCodes & labels)
{
  constexpr std::size_t mostUnsuspected = 100;
  const std::size_t     known = labels.GetLabels().size();
  const AnyImage        image = ReadImage(file);
  AnyImage              codes = labels.Encode(image, file);
  if (labels.GetLabels().size() > known + mostUnsuspected && !LooksLikeLabels(image))
  {
    Warn(Quote(file) + " looks like an image of intensities, and each of its values is taken for a label; check that "
                       "it is the file of labels");
  }
  return codes;
}

void
RunOverlap(const OverlapOptions & options)
{
  const auto & [first, second] = options.Files;
  LabelCodes       labels;
  const std::array codes{ ReadCodes(first, labels), ReadCodes(second, labels) };
  const AnyGrid    grid = SpatialGridOf(codes[0].GetGrid(), first);
  static_cast<void>(SpatialGridOf(codes[1].GetGrid(), second));
  RequireSameGrid(second, codes[1].GetGrid(), first, codes[0].GetGrid());
  if (labels.GetLabels().size() == 1)
  {
    throw std::runtime_error(Quote(first) + " and " + Quote(second) +
                             " are 0 everywhere; give images with at least one label");
  }

  const NumberTable table = NameInMemoryError("cannot compare " + Quote(first), [&] {
    const ProgressLine progress("overlap");
    return (grid.size() == 2 ? CompareLabels<2> : CompareLabels<3>)(options, labels, codes, grid);
  });
  table.Print(options.IsCsv);
}
} // namespace

void
AddOverlapCommand(CLI::App & program)
{
  const auto options = std::make_shared<OverlapOptions>();
  CLI::App & command =
    *program.add_subcommand("overlap", "Compare two images of labels: Dice, volumes and surface distances");
  AddFileOption(command, "A", options->Files[0], "A 2D or 3D image of labels, in which 0 is the background")
    ->required();
  AddFileOption(command, "B", options->Files[1], "Another on the same grid")->required();
  command.add_flag("--no-distances", options->SkipsDistances, "Leave out the surface distances, which take longest");
  AddCsvFlag(command, options->IsCsv);
  command.callback([options] { RunOverlap(*options); });
}
} // namespace itk::ocl::apps
