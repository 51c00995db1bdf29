// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclMeanSquaresImageToImageMetricv4_h
#define itkOclMeanSquaresImageToImageMetricv4_h

#include "itkOclImageToImageMetricv4.h"

namespace itk
{
/** \class OclMeanSquaresImageToImageMetricv4
 * \brief MeanSquaresImageToImageMetricv4 on an OpenCL device.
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
class ITK_TEMPLATE_EXPORT OclMeanSquaresImageToImageMetricv4
  : public OclImageToImageMetricv4<MeanSquaresImageToImageMetricv4<TFixedImage,
                                                                   TMovingImage,
                                                                   TVirtualImage,
                                                                   TInternalComputationValueType,
                                                                   TMetricTraits>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclMeanSquaresImageToImageMetricv4);

  using Self = OclMeanSquaresImageToImageMetricv4;
  using Superclass = OclImageToImageMetricv4<MeanSquaresImageToImageMetricv4<TFixedImage,
                                                                             TMovingImage,
                                                                             TVirtualImage,
                                                                             TInternalComputationValueType,
                                                                             TMetricTraits>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclMeanSquaresImageToImageMetricv4, OclImageToImageMetricv4);

protected:
  OclMeanSquaresImageToImageMetricv4() = default;
  ~OclMeanSquaresImageToImageMetricv4() override = default;
};
} // namespace itk

#endif
