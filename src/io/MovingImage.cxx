// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/MovingImage.h"

#include "detail/itkOclFinalInterpolation.h"
#include "detail/itkOclScalarTypes.h"
#include "io/ElastixImages.h"
#include "io/Frames.h"
#include "io/LabelDetector.h"
#include "io/Overlap.h"
#include "io/ValueSummary.h"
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
  : m_Image(std::move(image))
  , m_Name(std::move(name))
  , m_Content(content)
{}

AnyGrid
MovingImage::GetResultGrid(const AnyGrid & fixed) const
{
  return WithTimeOf(m_Image.GetGrid(), fixed);
}

PixelFormat
MovingImage::GetResultFormat(const OclParameterMap & map) const
{
  const PixelFormat & own = m_Image.GetPixelFormat();
  if (m_Content == ImageContent::Labels)
  {
    return own;
  }
  const ScalarType asked = ResultSettings(map).Type;
  if (FinalInterpolation(map).splineOrder == 0)
  {
    if (const auto values = ValueSummary::Of(m_Image, asked); !values.HasFractions && !values.Fits(asked, true))
    {
      return own;
    }
  }
  return { asked, own.Components, own.Kind };
}

void
MovingImage::WarnIfLabelsAreMixed(const OclParameterMap & map, const std::string & cure) const
{
  if (m_Content != ImageContent::Labels && FinalInterpolation(map).splineOrder > 0 && LooksLikeLabels(m_Image))
  {
    Warn(DescribeMixedLabels(m_Name) + "; " + cure);
  }
}

AnyImage
MovingImage::Apply(const OclTransformChain & chain, const AnyTransformix::FilterCallback & callback) const
{
  const AnyGrid            frame = FitFrameToTransform(m_Image.GetGrid(), chain.GetDimension(), m_Name);
  const bool               isLabels = m_Content == ImageContent::Labels;
  const OclParameterMap &  map = chain.GetMaps().back();
  const OclParameterMap    settings = isLabels ? SettingsForLabels(map) : map;
  const FinalInterpolation interpolation(settings);

  const ScalarType   type = GetResultFormat(map).Type;
  const ScalarType   asked = isLabels ? type : ResultSettings(map).Type;
  const ValueSummary values = ValueSummary::Of(m_Image, asked);
  if (type != asked)
  {
    Warn(DescribeMisfit(values, m_Name, asked) + ", the ResultImagePixelType, so the result keeps the type " +
         InfoOf(type).name);
  }
  const bool changesType = type != m_Image.GetPixelFormat().Type;
  WarnOfLostValues(values, m_Name, type, changesType && interpolation.splineOrder == 0, "ResultImagePixelType");
  WarnOfLostDefault(interpolation.defaultValue, "DefaultPixelValue", type);

  const AnyTransformix transformix(chain, settings);
  AnyImage             result = transformix.ResampleImage(m_Image, type, callback, values.HasNonFinite);
  if (!chain.IsSeries() && IsBlank(result))
  {
    WarnIfNoOverlap(*transformix.GetPhysicalTransform(frame), transformix.GetOutputGrid(), frame, m_Name);
  }
  return result;
}
} // namespace itk::ocl::io
