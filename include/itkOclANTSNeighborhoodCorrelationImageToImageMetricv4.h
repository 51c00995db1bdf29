// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclANTSNeighborhoodCorrelationImageToImageMetricv4_h
#define itkOclANTSNeighborhoodCorrelationImageToImageMetricv4_h

#include "itkOclImageToImageMetricv4.h"

namespace itk
{
/** \class OclANTSNeighborhoodCorrelationImageToImageMetricv4
 * \brief ANTSNeighborhoodCorrelationImageToImageMetricv4 on an OpenCL device.
 *
 * It reads every voxel of the virtual domain even if it is sampled, because the windows need them.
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
class ITK_TEMPLATE_EXPORT OclANTSNeighborhoodCorrelationImageToImageMetricv4
  : public OclImageToImageMetricv4<ANTSNeighborhoodCorrelationImageToImageMetricv4<TFixedImage,
                                                                                   TMovingImage,
                                                                                   TVirtualImage,
                                                                                   TInternalComputationValueType,
                                                                                   TMetricTraits>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclANTSNeighborhoodCorrelationImageToImageMetricv4);

  using Self = OclANTSNeighborhoodCorrelationImageToImageMetricv4;
  using Superclass =
    OclImageToImageMetricv4<ANTSNeighborhoodCorrelationImageToImageMetricv4<TFixedImage,
                                                                            TMovingImage,
                                                                            TVirtualImage,
                                                                            TInternalComputationValueType,
                                                                            TMetricTraits>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclANTSNeighborhoodCorrelationImageToImageMetricv4, OclImageToImageMetricv4);

protected:
  OclANTSNeighborhoodCorrelationImageToImageMetricv4() = default;
  ~OclANTSNeighborhoodCorrelationImageToImageMetricv4() override = default;
};
} // namespace itk

#endif
