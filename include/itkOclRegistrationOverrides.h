// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclRegistrationOverrides_h
#define itkOclRegistrationOverrides_h

#include "detail/itkOclRegistrationOverride.h"
#include "itkOclANTSNeighborhoodCorrelationImageToImageMetricv4.h"
#include "itkOclCorrelationImageToImageMetricv4.h"
#include "itkOclMattesMutualInformationImageToImageMetricv4.h"
#include "itkOclMeanSquaresImageToImageMetricv4.h"

namespace itk
{
/** Overrides the four v4 metrics and SyN for these images, with transforms of TValue. OclFactories::Register() does so
 * for the usual types, and OclFactories::Unregister() removes them. \ingroup OclImaging */
template <typename TImage, typename TValue = double>
void
RegisterOclRegistrationOverrides(OclObjectFactory & factory = OclObjectFactory::GetRegistered())
{
  using Transform = DisplacementFieldTransform<TValue, TImage::ImageDimension>;
  ocl::MetricOverride<OclANTSNeighborhoodCorrelationImageToImageMetricv4<TImage, TImage, TImage, TValue>>::AddTo(
    factory);
  ocl::MetricOverride<OclCorrelationImageToImageMetricv4<TImage, TImage, TImage, TValue>>::AddTo(factory);
  ocl::MetricOverride<OclMattesMutualInformationImageToImageMetricv4<TImage, TImage, TImage, TValue>>::AddTo(factory);
  ocl::MetricOverride<OclMeanSquaresImageToImageMetricv4<TImage, TImage, TImage, TValue>>::AddTo(factory);
  ocl::SyNOverride<OclSyNImageRegistrationMethod<TImage, TImage, Transform>>::AddTo(factory);
}
} // namespace itk

#endif
