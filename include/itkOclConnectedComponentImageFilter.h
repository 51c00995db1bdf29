// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclConnectedComponentImageFilter_h
#define itkOclConnectedComponentImageFilter_h

#include "detail/itkOclComponentOps.h"
#include "itkOclFormula.h"
#include "itkOclImageToImageFilter.h"

#include "itkConnectedComponentImageFilter.h"

namespace itk
{
/** \class OclConnectedComponentImageFilter
 * \brief ConnectedComponentImageFilter on an OpenCL device.
 *
 * The components get the stock filter's numbers, whether the image goes through the device whole or in blocks.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage, typename TOutputImage, typename TMaskImage = TInputImage>
class ITK_TEMPLATE_EXPORT OclConnectedComponentImageFilter
  : public OclImageToImageFilter<TInputImage,
                                 TOutputImage,
                                 ConnectedComponentImageFilter<TInputImage, TOutputImage, TMaskImage>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclConnectedComponentImageFilter);

  using Self = OclConnectedComponentImageFilter;
  using Superclass = OclImageToImageFilter<TInputImage,
                                           TOutputImage,
                                           ConnectedComponentImageFilter<TInputImage, TOutputImage, TMaskImage>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclConnectedComponentImageFilter, OclImageToImageFilter);

protected:
  OclConnectedComponentImageFilter() = default;
  ~OclConnectedComponentImageFilter() override = default;

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    using Label = typename TOutputImage::PixelType;
    const ocl::Layout output = ocl::WholeLayoutOf(*this->GetOutput());
    ocl::Passes       masking;
    if (this->GetMaskImage())
    {
      masking = { ocl::Pixelwise(
        output.With(ocl::ScalarType::UInt8), { "a != 0 && b != 0" }, { execution.SourceOf(this->GetMaskImage()) }) };
    }

    ocl::Job::Steps steps(execution, 2);
    auto [count, labels, passes] =
      ocl::FindComponents(execution, execution.SourceOf(this->GetInput()), masking, this->GetFullyConnected());
    steps.Next();
    if (count > static_cast<std::uint64_t>(NumericTraits<Label>::max()))
    {
      itkExceptionMacro("The output's pixels cannot number " << count
                                                             << " objects. Use a wider type, such as unsigned int.");
    }
    // The stock filter has no setter for it.
    const_cast<IdentifierType &>(this->GetObjectCount()) = count;

    // ITK counts from 0, and leaves out the background's value. A negative one turns into a number that is never
    // reached.
    ocl::Formula number("a == 0 ? background : (Output)(a <= leftOut ? a - 1 : a)");
    number.With("background", this->GetBackgroundValue())
      .With("leftOut", static_cast<std::uint64_t>(this->GetBackgroundValue()));
    passes.push_back(ocl::Pixelwise(output, number));
    ocl::RunPasses(execution, labels, { { passes, execution.SinkOf(this->GetOutput()) } });
  }
};
} // namespace itk

#endif
