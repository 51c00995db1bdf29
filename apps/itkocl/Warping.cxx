// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Warping.h"

#include "io/ItkImages.h"
#include "io/ResampleComponents.h"

#include "detail/itkOclResidentField.h"
#include "itkDisplacementFieldTransform.h"
#include "itkOclResampleImageFilter.h"

namespace itk::ocl::apps
{
using namespace io;

namespace
{
template <typename TValue, unsigned int D>
AnyImage
ResampleScalars(const DisplacementFieldTransform<float, D> & transform,
                const AnyImage &                             values,
                bool                                         picksNearest,
                double                                       outside)
{
  using ImageType = Image<TValue, D>;
  const auto filter = OclResampleImageFilter<ImageType, ImageType, double, float>::New();
  filter->SetInput(ViewAsItkImage<ImageType>(values, DropFlatAxes(values.GetGrid(), D)));
  filter->SetTransform(&transform);
  filter->SetOutputParametersFromImage(transform.GetDisplacementField());
  filter->SetDefaultPixelValue(static_cast<TValue>(outside));
  if (picksNearest)
  {
    filter->SetInterpolator(NearestNeighborInterpolateImageFunction<ImageType>::New());
  }
  filter->Update();
  return FromItkImage(*filter->GetOutput());
}

template <unsigned int D>
std::function<AnyImage(const AnyImage &, bool, double)>
MakeResampler(const StoredVolume & vectors, const AnyGrid & grid)
{
  const auto transform = DisplacementFieldTransform<float, D>::New();
  transform->SetDisplacementField(AdoptField<OclImage<Vector<float, D>, D>>(vectors, *ImageOnGrid<ImageBase<D>>(grid)));
  return [transform](const AnyImage & values, bool picksNearest, double outside) {
    const bool isFloat = values.GetPixelFormat().Type == ScalarType::Float32;
    return (isFloat ? ResampleScalars<float, D>
                    : ResampleScalars<double, D>)(*transform, values, picksNearest, outside);
  };
}
} // namespace

Warper::Warper(const StoredVolume & vectors, const AnyGrid & grid)
  : m_Resample((grid.size() == 2 ? MakeResampler<2> : MakeResampler<3>)(vectors, grid))
{}

AnyImage
Warper::WarpIntensities(const AnyImage & image, const std::vector<double> & outside) const
{
  const ScalarType type = image.GetPixelFormat().Type;
  std::size_t      component = 0;
  return ResampleComponents(image, { type, !FitsFloat(type) }, [&](const AnyImage & values, double) {
    return m_Resample(values, false, outside.at(component++));
  });
}

AnyImage
Warper::WarpLabels(const AnyImage & labels) const
{
  return ResampleComponents(labels,
                            { labels.GetPixelFormat().Type, false, true },
                            [&](const AnyImage & values, double outside) { return m_Resample(values, true, outside); });
}
} // namespace itk::ocl::apps
