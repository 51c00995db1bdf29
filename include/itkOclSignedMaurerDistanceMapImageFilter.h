// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclSignedMaurerDistanceMapImageFilter_h
#define itkOclSignedMaurerDistanceMapImageFilter_h

#include "detail/itkOclDistanceOps.h"
#include "itkOclImageToImageFilter.h"

#include "itkSignedMaurerDistanceMapImageFilter.h"

namespace itk
{
/** \class OclSignedMaurerDistanceMapImageFilter
 * \brief SignedMaurerDistanceMapImageFilter on an OpenCL device.
 *
 * In blocks, the budget must hold one line of the image at about 20 bytes for each pixel.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage, typename TOutputImage>
class ITK_TEMPLATE_EXPORT OclSignedMaurerDistanceMapImageFilter
  : public OclImageToImageFilter<TInputImage,
                                 TOutputImage,
                                 SignedMaurerDistanceMapImageFilter<TInputImage, TOutputImage>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclSignedMaurerDistanceMapImageFilter);

  using Self = OclSignedMaurerDistanceMapImageFilter;
  using Superclass =
    OclImageToImageFilter<TInputImage, TOutputImage, SignedMaurerDistanceMapImageFilter<TInputImage, TOutputImage>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclSignedMaurerDistanceMapImageFilter, OclImageToImageFilter);

protected:
  OclSignedMaurerDistanceMapImageFilter() = default;
  ~OclSignedMaurerDistanceMapImageFilter() override = default;

  /** Any pixel may be the nearest of the contour. */
  void
  EnlargeOutputRequestedRegion(DataObject * output) override
  {
    output->SetRequestedRegionToLargestPossibleRegion();
  }

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    const ocl::DistanceOptions options{ ocl::SpacingOf(*this->GetOutput(), this->GetUseImageSpacing()),
                                        ocl::ScalarValueOf(this->GetBackgroundValue()),
                                        this->GetSquaredDistance(),
                                        this->GetInsideIsPositive() };
    const auto                 isWhole = [](double spacing) { return spacing == std::floor(spacing); };
    if (std::is_integral_v<typename TOutputImage::PixelType> &&
        !std::all_of(options.spacing.begin(), options.spacing.end(), isWhole))
    {
      execution.Refuse(
        "for an output of integers, ITK truncates the spacing, which has no device form. Use an output of float.");
    }
    const ocl::Passes passes = ocl::MapDistances(
      execution, execution.SourceOf(this->GetInput()), ocl::WholeLayoutOf(*this->GetOutput()), options);
    execution.Run(this->GetInput(), passes, this->GetOutput());
  }
};
} // namespace itk

#endif
