// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclCorrelationImageToImageMetricv4_h
#define itkOclCorrelationImageToImageMetricv4_h

#include "itkOclImageToImageMetricv4.h"

namespace itk
{
/** \class OclCorrelationImageToImageMetricv4
 * \brief CorrelationImageToImageMetricv4 on an OpenCL device.
 *
 * \sa OclImageToImageMetricv4
 * \ingroup OclImaging
 */
template <typename TFixedImage,
          typename TMovingImage,
          typename TVirtualImage = TFixedImage,
          typename TInternalComputationValueType = double,
          typename TMetricTraits =
            DefaultImageToImageMetricTraitsv4<TFixedImage, TMovingImage, TVirtualImage, TInternalComputationValueType>>
class ITK_TEMPLATE_EXPORT OclCorrelationImageToImageMetricv4
  : public OclImageToImageMetricv4<CorrelationImageToImageMetricv4<TFixedImage,
                                                                   TMovingImage,
                                                                   TVirtualImage,
                                                                   TInternalComputationValueType,
                                                                   TMetricTraits>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclCorrelationImageToImageMetricv4);

  using Self = OclCorrelationImageToImageMetricv4;
  using Superclass = OclImageToImageMetricv4<CorrelationImageToImageMetricv4<TFixedImage,
                                                                             TMovingImage,
                                                                             TVirtualImage,
                                                                             TInternalComputationValueType,
                                                                             TMetricTraits>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclCorrelationImageToImageMetricv4, OclImageToImageMetricv4);

protected:
  OclCorrelationImageToImageMetricv4() = default;
  ~OclCorrelationImageToImageMetricv4() override = default;
};
} // namespace itk

#endif
