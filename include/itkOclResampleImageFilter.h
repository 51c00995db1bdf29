// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclResampleImageFilter_h
#define itkOclResampleImageFilter_h

#include "itkOclImageMapping.h"
#include "itkOclImageToImageFilter.h"

#include "itkNearestNeighborExtrapolateImageFunction.h"
#include "itkNearestNeighborInterpolateImageFunction.h"
#include "itkResampleImageFilter.h"

#include <optional>

namespace itk
{
/** \class OclResampleImageFilter
 * \brief ResampleImageFilter on an OpenCL device.
 *
 * Linear transforms, and the nearest-neighbour and linear interpolators, have a device form.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage,
          typename TOutputImage,
          typename TInterpolatorPrecisionType = double,
          typename TTransformPrecisionType = TInterpolatorPrecisionType>
class ITK_TEMPLATE_EXPORT OclResampleImageFilter
  : public OclImageToImageFilter<
      TInputImage,
      TOutputImage,
      ResampleImageFilter<TInputImage, TOutputImage, TInterpolatorPrecisionType, TTransformPrecisionType>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclResampleImageFilter);

  using Self = OclResampleImageFilter;
  using Superclass = OclImageToImageFilter<
    TInputImage,
    TOutputImage,
    ResampleImageFilter<TInputImage, TOutputImage, TInterpolatorPrecisionType, TTransformPrecisionType>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclResampleImageFilter, OclImageToImageFilter);

protected:
  OclResampleImageFilter() = default;
  ~OclResampleImageFilter() override = default;

  /** The stock version hands the interpolator its image, which would bring that to the host. */
  void
  GenerateInputRequestedRegion() override
  {
    const std::optional<ocl::Interpolation> interpolation = this->DescribeInterpolation();
    if (!ocl::HasDeviceForm<TInputImage> || !ocl::HasDeviceForm<TOutputImage> || !interpolation ||
        !this->GetTransform()->IsLinear())
    {
      Superclass::GenerateInputRequestedRegion();
      return;
    }
    const ocl::Region required = ocl::RequiredInputRegion(
      this->DescribeMapping(), *interpolation, ocl::ToRegion(this->GetOutput()->GetRequestedRegion()));
    const_cast<TInputImage *>(this->GetInput())
      ->SetRequestedRegion(ocl::ToImageRegion<TInputImage::ImageDimension>(required));
  }

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    const std::optional<ocl::Interpolation> interpolation = this->DescribeInterpolation();
    if (!interpolation || !this->GetTransform()->IsLinear())
    {
      execution.Refuse(
        "the transform, interpolator or extrapolator has no device form. Use one that the manual lists.");
    }
    const ocl::Volume input = execution.ReadAtLeast(this->GetInput());
    ocl::Resample(execution, input, execution.Overwrite(this->GetOutput()), this->DescribeMapping(), *interpolation);
  }

private:
  ocl::Mapping
  DescribeMapping() const
  {
    return ocl::LinearMappingOf<TInterpolatorPrecisionType>(
      *this->GetOutput(), *this->GetInput(), *this->GetTransform());
  }

  std::optional<ocl::Interpolation>
  DescribeInterpolation() const
  {
    const auto is = [](const auto * object, const std::type_info & type) { return object && typeid(*object) == type; };
    ocl::Interpolation interpolation;
    interpolation.extrapolates = this->GetExtrapolator() != nullptr;
    if (interpolation.extrapolates &&
        !is(this->GetExtrapolator(),
            typeid(NearestNeighborExtrapolateImageFunction<TInputImage, TInterpolatorPrecisionType>)))
    {
      return std::nullopt;
    }
    if (is(this->GetInterpolator(),
           typeid(NearestNeighborInterpolateImageFunction<TInputImage, TInterpolatorPrecisionType>)))
    {
      interpolation.kind = ocl::InterpolatorKind::Nearest;
    }
    else if (!is(this->GetInterpolator(),
                 typeid(LinearInterpolateImageFunction<TInputImage, TInterpolatorPrecisionType>)))
    {
      return std::nullopt;
    }
    using Traits = DefaultConvertPixelTraits<typename TOutputImage::PixelType>;
    for (unsigned int index = 0; index < Traits::GetNumberOfComponents(this->GetDefaultPixelValue()); ++index)
    {
      const auto         component = Traits::GetNthComponent(index, this->GetDefaultPixelValue());
      const auto * const bytes = reinterpret_cast<const char *>(&component);
      interpolation.defaultPixel.insert(interpolation.defaultPixel.end(), bytes, bytes + sizeof(component));
    }
    return interpolation;
  }
};
} // namespace itk

#endif
