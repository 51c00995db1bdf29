// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "ExtraFiles.h"

#include "io/ElastixImages.h"
#include "io/Frames.h"
#include "io/Messages.h"
#include "io/ReadImage.h"
#include "io/SingleSlice.h"
#include "io/WriteImage.h"

namespace itk::ocl::apps
{
using namespace io;

namespace
{
struct Quantity
{
  const char *      Stem;
  TransformQuantity Kind;
};

/** Under the flags and the names of transformix. */
const std::map<std::string, Quantity> quantities{
  { "-def", { "deformationField", TransformQuantity::Displacement } },
  { "-jac", { "spatialJacobian", TransformQuantity::JacobianDeterminant } },
  { "-jacmat", { "fullSpatialJacobian", TransformQuantity::JacobianMatrix } }
};
} // namespace

std::vector<Extra>
ListExtras(const Flags & flags, const ParameterFiles & parameters)
{
  const ResultSettings settings(parameters.Maps.back());
  std::vector<Extra>   extras;
  for (const std::string & file : flags.GetAll("-labels"))
  {
    const std::string number = extras.empty() ? "" : std::to_string(extras.size());
    extras.push_back({ "-labels", file, settings.Name + "Labels" + number, settings.Extension });
  }
  for (const auto & [flag, quantity] : quantities)
  {
    if (flags.Has(flag))
    {
      extras.push_back({ flag, flags.Get(flag), quantity.Stem, settings.Extension });
    }
  }
  if (const std::filesystem::path report = flags.Get("-report"); !report.empty())
  {
    extras.push_back({ "-report", report, report.stem(), report.extension() });
  }
  return extras;
}

ExtraFiles::ExtraFiles(std::vector<Extra> extras, const PairFiles & pair, ResultFolder & folder)
  : m_Extras(std::move(extras))
  , m_Pair(pair)
  , m_Folder(folder)
{
  const AnyGrid fixed = pair.GetFixedGrid();
  for (const auto & [flag, value, stem, extension] : m_Extras)
  {
    folder.Reserve(stem + extension);
    const std::filesystem::path file = folder.GetFiles().GetPath() / (stem + extension);
    if (flag == "-labels")
    {
      const MovingImage labels(
        WithElastixDirection(ReadImage(value), pair.Dimension, Quote(value)), Quote(value), ImageContent::Labels);
      const AnyGrid grid = DropFlatAxes(labels.GetGrid(), pair.Dimension);
      if (pair.IsSeries && (grid.size() != pair.Dimension || grid.back().Size != fixed.back().Size))
      {
        throw std::runtime_error(Quote(value) + " has " + FormatSize(grid) + " pixels; give a series of labels, with " +
                                 std::to_string(fixed.back().Size) + " frames as the images have");
      }
      FitFrameToTransform(labels.GetGrid(), pair.Dimension, Quote(value));
      RequireWritable(file, labels.GetResultGrid(fixed), labels.GetResultFormat(pair.Maps.back()));
      m_Labels.emplace(value, labels);
    }
    else if (flag == "-report" && pair.IsSeries)
    {
      throw std::runtime_error("-report compares two images, and cannot show a series; leave it out");
    }
    else if (flag != "-report")
    {
      RequireSampleable(quantities.at(flag).Kind, pair.IsSeries);
      RequireWritable(file, fixed, FormatOf(quantities.at(flag).Kind, pair.Dimension));
    }
  }
}

void
ExtraFiles::Write(const OclTransformChain & chain, const MetricCurves & curves) const
{
  OutputFolder & files = m_Folder.GetFiles();
  for (const auto & [flag, value, stem, extension] : m_Extras)
  {
    if (flag == "-labels")
    {
      const bool isCompressed = ResultSettings(m_Pair.Maps.back()).IsCompressed;
      WriteCheckedImage(
        m_Labels.at(value).Apply(chain), files, stem + extension, isCompressed, { value, m_Pair.ResultSources.Grid });
    }
    else if (flag == "-report")
    {
      const AnyImage & moving = m_Pair.Moving.front();
      const auto       transform =
        AnyTransformix(chain).GetPhysicalTransform(DropFlatAxes(moving.GetGrid(), m_Pair.Dimension));
      const auto sample = [&](const AnyGrid & grid) {
        return AnyTransformix(*transform, grid).Sample(TransformQuantity::Displacement);
      };
      const ImageSources & names = m_Pair.ResultSources;
      WriteImage(
        DrawReport({ m_Pair.Dimension, m_Pair.Fixed.front(), moving, names.Grid, names.Pixels, sample, {}, curves }),
        files,
        value);
    }
    else
    {
      WriteCheckedImage(AnyTransformix(chain).Sample(quantities.at(flag).Kind),
                        files,
                        stem + extension,
                        false,
                        { {}, m_Pair.ResultSources.Grid });
    }
  }
}
} // namespace itk::ocl::apps
