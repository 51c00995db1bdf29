// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclMattesMutualInformationImageToImageMetricv4_h
#define itkOclMattesMutualInformationImageToImageMetricv4_h

#include "itkOclImageToImageMetricv4.h"

namespace itk
{
/** \class OclMattesMutualInformationImageToImageMetricv4
 * \brief MattesMutualInformationImageToImageMetricv4 on an OpenCL device.
 *
 * GetJointPDF() works as usual. GetJointPDFDerivatives() gives null, because the device never forms that array.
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
class ITK_TEMPLATE_EXPORT OclMattesMutualInformationImageToImageMetricv4
  : public OclImageToImageMetricv4<MattesMutualInformationImageToImageMetricv4<TFixedImage,
                                                                               TMovingImage,
                                                                               TVirtualImage,
                                                                               TInternalComputationValueType,
                                                                               TMetricTraits>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclMattesMutualInformationImageToImageMetricv4);

  using Self = OclMattesMutualInformationImageToImageMetricv4;
  using Superclass = OclImageToImageMetricv4<MattesMutualInformationImageToImageMetricv4<TFixedImage,
                                                                                         TMovingImage,
                                                                                         TVirtualImage,
                                                                                         TInternalComputationValueType,
                                                                                         TMetricTraits>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclMattesMutualInformationImageToImageMetricv4, OclImageToImageMetricv4);

protected:
  OclMattesMutualInformationImageToImageMetricv4() = default;
  ~OclMattesMutualInformationImageToImageMetricv4() override = default;

  void
  KeepResults(const ocl::v4::Metric & metric) override
  {
    if (this->GetNumberOfValidPoints() == 0)
    {
      itkExceptionMacro("All samples map outside moving image buffer, or outside a mask. Start from a transform under "
                        "which the images overlap, such as the translation between their centres.");
    }
    using Density = typename Superclass::JointPDFType;
    const ocl::v4::JointDensity found = metric.GetJointDensity();
    this->m_ThreaderJointPDF.resize(1);
    typename Density::Pointer & density = this->m_ThreaderJointPDF.front();
    if (!density || density->GetBufferedRegion().GetNumberOfPixels() != found.values.size())
    {
      density = Density::New();
      density->SetRegions(Density::SizeType::Filled(this->GetNumberOfHistogramBins()));
      density->Allocate();
    }
    density->SetOrigin(found.origin.data());
    density->SetSpacing(found.binSize.data());
    std::copy(found.values.begin(), found.values.end(), density->GetBufferPointer());
    this->m_JointPDFDerivatives = nullptr;
  }
};
} // namespace itk

#endif
