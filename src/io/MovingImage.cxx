// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/MovingImage.h"

#include "detail/itkOclFinalInterpolation.h"
#include "detail/itkOclScalarTypes.h"
#include "io/ElastixImages.h"
#include "io/Frames.h"
#include "io/LabelDetector.h"
#include "io/Overlap.h"
#include "io/Warnings.h"

namespace itk::ocl::io
{
namespace
{
OclParameterMap
SettingsForLabels(OclParameterMap map)
{
  map.Set("ResampleInterpolator", { "FinalNearestNeighborInterpolator" });
  map.Erase("DefaultPixelValue");
  map.Erase("MovingInternalImagePixelType");
  return map;
}
} // namespace

MovingImage::MovingImage(AnyImage image, std::string name, ImageContent content)
  : MovingImage(
      image.GetGrid(),
      image.GetPixelFormat(),
      [image](const auto & visit) { visit(image); },
      std::move(name),
      content)
{
  m_Image = std::move(image);
}

MovingImage::MovingImage(AnyGrid             grid,
                         const PixelFormat & format,
                         PartSource          parts,
                         std::string         name,
                         ImageContent        content)
  : m_Grid(std::move(grid))
  , m_Format(format)
  , m_Parts(std::move(parts))
  , m_Name(std::move(name))
  , m_Content(content)
{}

const ValueSummary &
MovingImage::Summarize(ScalarType resultType) const
{
  if (m_Summaries.count(resultType) == 0)
  {
    ValueSummary values;
    m_Parts([&](const AnyImage & part) { values.Add(ValueSummary::Of(part, resultType)); });
    m_Summaries[resultType] = values;
  }
  return m_Summaries[resultType];
}

AnyGrid
MovingImage::GetResultGrid(const AnyGrid & fixed) const
{
  return WithTimeOf(m_Grid, fixed);
}

PixelFormat
MovingImage::GetResultFormat(const OclParameterMap & map) const
{
  const PixelFormat & own = m_Format;
  if (m_Content == ImageContent::Labels)
  {
    return own;
  }
  const ScalarType asked = ResultSettings(map).Type;
  if (FinalInterpolation(map).splineOrder == 0)
  {
    if (const auto values = Summarize(asked); !values.HasFractions && !values.Fits(asked, true))
    {
      return own;
    }
  }
  return { asked, own.Components, own.Kind };
}

void
MovingImage::WarnIfLabelsAreMixed(const OclParameterMap & map, const std::string & cure) const
{
  LabelDetector detector;
  if (m_Content != ImageContent::Labels && FinalInterpolation(map).splineOrder > 0)
  {
    m_Parts([&](const AnyImage & part) { detector.Add(part); });
  }
  if (detector.FindsLabels())
  {
    Warn(DescribeMixedLabels(m_Name) + "; " + cure);
  }
}

MovingImage::Resampling
MovingImage::Prepare(const OclTransformChain & chain) const
{
  FitFrameToTransform(m_Grid, chain.GetDimension(), m_Name);
  const bool               isLabels = m_Content == ImageContent::Labels;
  const OclParameterMap &  map = chain.GetMaps().back();
  const OclParameterMap    settings = isLabels ? SettingsForLabels(map) : map;
  const FinalInterpolation interpolation(settings);

  const ScalarType   type = GetResultFormat(map).Type;
  const ScalarType   asked = isLabels ? type : ResultSettings(map).Type;
  const ValueSummary values = Summarize(asked);
  if (type != asked)
  {
    Warn(DescribeMisfit(values, m_Name, asked) + ", the ResultImagePixelType, so the result keeps the type " +
         InfoOf(type).name);
  }
  const bool changesType = type != m_Format.Type;
  WarnOfLostValues(values, m_Name, type, changesType && interpolation.splineOrder == 0, "ResultImagePixelType");
  WarnOfLostDefault(interpolation.defaultValue, "DefaultPixelValue", type);

  return { AnyTransformix(chain, settings), type, values.HasNonFinite };
}

void
MovingImage::ExplainBlankResult(const OclTransformChain & chain) const
{
  if (!chain.IsSeries())
  {
    const AnyGrid        frame = FitFrameToTransform(m_Grid, chain.GetDimension(), m_Name);
    const AnyTransformix transformix(chain, {});
    WarnIfNoOverlap(*transformix.GetPhysicalTransform(frame), transformix.GetOutputGrid(), frame, m_Name);
  }
}

AnyImage
MovingImage::Apply(const OclTransformChain & chain, const AnyTransformix::FilterCallback & callback) const
{
  const auto [transformix, type, hasNonFinite] = Prepare(chain);
  AnyImage result = transformix.ResampleImage(m_Image, type, callback, hasNonFinite);
  if (IsBlank(result))
  {
    ExplainBlankResult(chain);
  }
  return result;
}
} // namespace itk::ocl::io
