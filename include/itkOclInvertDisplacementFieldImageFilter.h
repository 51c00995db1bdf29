// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclInvertDisplacementFieldImageFilter_h
#define itkOclInvertDisplacementFieldImageFilter_h

#include "detail/itkOclIterativeInverseOps.h"
#include "detail/itkOclTransformDescription.h"
#include "detail/itkOclWholeVolumes.h"
#include "itkOclImageToImageFilter.h"

#include "itkInvertDisplacementFieldImageFilter.h"

namespace itk
{
/** \class OclInvertDisplacementFieldImageFilter
 * \brief InvertDisplacementFieldImageFilter on an OpenCL device.
 *
 * It takes 2D and 3D fields, and computes in float. Each iteration needs the whole field, so that must fit the device.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage, typename TOutputImage = TInputImage>
class ITK_TEMPLATE_EXPORT OclInvertDisplacementFieldImageFilter
  : public OclImageToImageFilter<TInputImage,
                                 TOutputImage,
                                 InvertDisplacementFieldImageFilter<TInputImage, TOutputImage>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclInvertDisplacementFieldImageFilter);

  using Self = OclInvertDisplacementFieldImageFilter;
  using Stock = InvertDisplacementFieldImageFilter<TInputImage, TOutputImage>;
  using Superclass = OclImageToImageFilter<TInputImage, TOutputImage, Stock>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;
  using RealType = typename Stock::RealType;

  itkNewMacro(Self);
  itkTypeMacro(OclInvertDisplacementFieldImageFilter, OclImageToImageFilter);

  RealType
  GetMaxErrorNorm() const override
  {
    return this->RanOnDevice() ? Narrow(m_Errors.largest) : Stock::GetMaxErrorNorm();
  }

  RealType
  GetMeanErrorNorm() const override
  {
    return this->RanOnDevice() ? Narrow(m_Errors.mean) : Stock::GetMeanErrorNorm();
  }

protected:
  OclInvertDisplacementFieldImageFilter() = default;
  ~OclInvertDisplacementFieldImageFilter() override = default;

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    const TInputImage * const  input = this->GetInput();
    const TOutputImage * const estimate = this->GetInverseFieldInitialEstimate();
    const auto &               region = this->GetOutput()->GetRequestedRegion();
    constexpr unsigned int     dimension = TInputImage::ImageDimension;
    if ((dimension != 2 && dimension != 3) || ocl::LayoutOf(*input).components != dimension ||
        input->GetBufferedRegion() != region || (estimate && estimate->GetBufferedRegion() != region))
    {
      execution.Refuse("only a whole 2D or 3D field has a device form. Request all of the output, and give the initial "
                       "estimate the field's region.");
    }

    ocl::Grid grid = ocl::GridOf(*input);
    grid.region = ocl::ToRegion(region);
    const ocl::Volume field = ocl::ReadAsFloat(execution, execution.SourceOf(input));
    const ocl::Volume inverse =
      estimate ? ocl::CopyAsFloat(execution, execution.SourceOf(estimate)) : ocl::AllocateZeros(execution, field);
    m_Errors = ocl::IterateInverse(execution,
                                   grid,
                                   ocl::ToCoordinates(input->GetSpacing()),
                                   field,
                                   inverse,
                                   { this->GetMaximumNumberOfIterations(),
                                     this->GetMeanErrorToleranceThreshold(),
                                     this->GetMaxErrorToleranceThreshold(),
                                     this->GetEnforceBoundaryCondition() });
    ocl::WriteFromFloat(execution, inverse, execution.SinkOf(this->GetOutput()));
  }

private:
  bool
  RanOnDevice() const
  {
    return this->GetLastExecutionSite() == OclExecutionSite::Device;
  }

  static RealType
  Narrow(double error)
  {
    return static_cast<RealType>(std::min<double>(error, NumericTraits<RealType>::max()));
  }

  ocl::InversionErrors m_Errors;
};
} // namespace itk

#endif
