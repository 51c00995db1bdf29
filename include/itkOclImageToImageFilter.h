// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclImageToImageFilter_h
#define itkOclImageToImageFilter_h

#include "itkOclImageSource.h"

#include "itkImageToImageFilter.h"

namespace itk
{
/** \class OclImageToImageFilter
 * \brief The base of filters that run on an OpenCL device.
 *
 * TParent is the filter whose settings, geometry and host code the subclass takes over. To launch a kernel
 * of your own, include itkOclKernel.h:
 *
 * \code
 * void DeviceGenerateData(ocl::Execution & execution) override
 * {
 *   const ocl::Volume input = execution.Read(this->GetInput());
 *   const ocl::Volume output = execution.Overwrite(this->GetOutput());
 *   ocl::Kernel kernel(execution, source, "Negate", ocl::Defines().Set("PIXEL", input.type));
 *   kernel.SetArguments(input, output);
 *   kernel.Launch(cl::NDRange(output.ScalarCount()));
 * }
 * \endcode
 *
 * Those volumes must fit the device. To work on images of any size, put the launch in an ocl::Pass, and give it to
 * ocl::Execution::Run().
 *
 * \ingroup OclImaging
 */
template <typename TInputImage, typename TOutputImage, typename TParent = ImageToImageFilter<TInputImage, TOutputImage>>
class ITK_TEMPLATE_EXPORT OclImageToImageFilter : public OclImageSource<TOutputImage, TParent>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclImageToImageFilter);

  using Self = OclImageToImageFilter;
  using Superclass = OclImageSource<TOutputImage, TParent>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkTypeMacro(OclImageToImageFilter, OclImageSource);

protected:
  OclImageToImageFilter() = default;
  ~OclImageToImageFilter() override = default;

  /** For a parent that is an InPlaceImageFilter: whether the output takes over the input's buffer. */
  bool
  RunsInPlace() const
  {
    if constexpr (std::is_same_v<TInputImage, TOutputImage>)
    {
      return this->GetInPlace() && this->CanRunInPlace() &&
             this->GetInput()->GetBufferedRegion() == this->GetOutput()->GetRequestedRegion();
    }
    return false;
  }

  /** For a parent that is an InPlaceImageFilter. */
  void
  RunInPlaceIfAllowed(ocl::Execution & execution, const ocl::Passes & passes)
  {
    if constexpr (std::is_same_v<TInputImage, TOutputImage>)
    {
      if (this->RunsInPlace())
      {
        execution.RunInPlace(this->GetInput(), passes, this->GetOutput());
        return;
      }
    }
    execution.Run(this->GetInput(), passes, this->GetOutput());
  }

  /** For a filter that streams where its parent asks for whole lines: requests the output's region and a margin. */
  void
  RequestInputWithMargin(const ocl::Extent & margin)
  {
    auto * const input = const_cast<TInputImage *>(this->GetInput());
    if (!input)
    {
      return;
    }
    auto                           region = this->GetOutput()->GetRequestedRegion();
    typename TInputImage::SizeType radius = input->GetLargestPossibleRegion().GetSize();
    std::copy_n(margin.begin(), ocl::DeviceAxes(TInputImage::ImageDimension), radius.begin());
    region.PadByRadius(radius);
    input->SetRequestedRegion(region.Crop(input->GetLargestPossibleRegion()) ? region
                                                                             : input->GetLargestPossibleRegion());
  }

  /** The fall-back of such a filter, which first gets all that the parent would have asked for. */
  void
  GenerateOnHostFromWholeLines()
  {
    auto * const input = const_cast<TInputImage *>(this->GetInput());
    this->TParent::EnlargeOutputRequestedRegion(this->GetOutput());
    this->TParent::GenerateInputRequestedRegion();
    if (input->RequestedRegionIsOutsideOfTheBufferedRegion())
    {
      input->PropagateRequestedRegion();
      input->UpdateOutputData();
    }
    this->TParent::GenerateData(); // NOLINT(bugprone-parent-virtual-call): the override is the caller.
  }
};
} // namespace itk

#endif
