// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclWarpImageFilter_h
#define itkOclWarpImageFilter_h

#include "detail/itkOclCoefficientCache.h"
#include "detail/itkOclInterpolatorDescription.h"
#include "detail/itkOclWarpOps.h"
#include "itkOclImageToImageFilter.h"

#include "itkWarpImageFilter.h"

namespace itk
{
/** \class OclWarpImageFilter
 * \brief WarpImageFilter on an OpenCL device.
 *
 * It takes the interpolators that OclResampleImageFilter takes. The field may lie on any grid, and is read on the
 * device if it is there. A value that the output's type cannot hold is clamped, where the stock filter's cast is
 * undefined.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage, typename TOutputImage, typename TDisplacementField>
class ITK_TEMPLATE_EXPORT OclWarpImageFilter
  : public OclImageToImageFilter<TInputImage,
                                 TOutputImage,
                                 WarpImageFilter<TInputImage, TOutputImage, TDisplacementField>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclWarpImageFilter);

  using Self = OclWarpImageFilter;
  using Superclass =
    OclImageToImageFilter<TInputImage, TOutputImage, WarpImageFilter<TInputImage, TOutputImage, TDisplacementField>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclWarpImageFilter, OclImageToImageFilter);

protected:
  OclWarpImageFilter() = default;
  ~OclWarpImageFilter() override = default;

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    const TInputImage * const input = this->GetInput();
    ocl::Source               source = execution.SourceOf(input);
    // The stock filter reads all that is buffered, whatever another reader of the input has requested since.
    source.wanted = source.buffered.region;

    const ocl::Interpolation interpolation = this->DescribeInterpolation(execution, source.buffered);
    const ocl::Grid          grid = ocl::GridOf(*this->GetOutput());
    ocl::InputField          field{ execution.SourceOf(this->GetDisplacementField()), grid, ocl::FieldLookup::Nearest };
    if (!this->m_DefFieldSameInformation)
    {
      field.grid = ocl::GridOf(*this->GetDisplacementField());
      field.lookup = ocl::FieldLookup::LinearAtEdge;
    }

    const ocl::Sink    sink = execution.SinkOf(this->GetOutput());
    const ocl::Product product{
      { ocl::Warp(execution, source.buffered, ocl::GridOf(*input), sink.layout, grid, field, interpolation) }, sink
    };
    if (interpolation.NeedsCoefficients())
    {
      m_Coefficients.Run(execution, *input, source, interpolation.splineOrder, product);
    }
    else
    {
      m_Coefficients.Clear();
      ocl::RunPasses(execution, source, { product });
    }
  }

private:
  ocl::Interpolation
  DescribeInterpolation(const ocl::Job & job, [[maybe_unused]] const ocl::Layout & input) const
  {
    const auto * const interpolator = this->GetInterpolator();
    if (!interpolator)
    {
      job.Fail("there is no interpolator. Call SetInterpolator().");
    }
    if constexpr (ocl::HasDeviceForm<TInputImage> && ocl::HasDeviceForm<TOutputImage>)
    {
      if (auto found = ocl::InterpolatorMatcher<TInputImage, double>::Describe(*interpolator, *this->GetInput()))
      {
        // The stock filter pads with zeros if the value has another length than the pixels.
        found->defaultPixel = ocl::BytesOfPixel(this->GetEdgePaddingValue());
        if (found->defaultPixel.size() != input.components * sizeof(ocl::ScalarOf<TOutputImage>))
        {
          found->defaultPixel.clear();
        }
        return *found;
      }
    }
    job.Refuse(std::string("this ") + interpolator->GetNameOfClass() +
               " has no device form for these images. Use one of ITK's own interpolators, not a subclass.");
  }

  ocl::CoefficientCache m_Coefficients;
};
} // namespace itk

#endif
