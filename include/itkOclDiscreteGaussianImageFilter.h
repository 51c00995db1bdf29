// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclDiscreteGaussianImageFilter_h
#define itkOclDiscreteGaussianImageFilter_h

#include "detail/itkOclConvolveOps.h"
#include "itkOclImageToImageFilter.h"

#include "itkDiscreteGaussianImageFilter.h"

namespace itk
{
/** \class OclDiscreteGaussianImageFilter
 * \brief DiscreteGaussianImageFilter on an OpenCL device.
 *
 * Only the default boundary condition, which repeats the edge, has a device form.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage, typename TOutputImage = TInputImage>
class ITK_TEMPLATE_EXPORT OclDiscreteGaussianImageFilter
  : public OclImageToImageFilter<TInputImage, TOutputImage, DiscreteGaussianImageFilter<TInputImage, TOutputImage>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclDiscreteGaussianImageFilter);

  using Self = OclDiscreteGaussianImageFilter;
  using Superclass =
    OclImageToImageFilter<TInputImage, TOutputImage, DiscreteGaussianImageFilter<TInputImage, TOutputImage>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclDiscreteGaussianImageFilter, OclImageToImageFilter);

protected:
  OclDiscreteGaussianImageFilter() = default;
  ~OclDiscreteGaussianImageFilter() override = default;

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    if (!IsZeroFlux(this->GetInputBoundaryCondition()) || !IsZeroFlux(this->GetRealBoundaryCondition()))
    {
      execution.Refuse(
        "the boundary condition has no device form. Use ZeroFluxNeumannBoundaryCondition, or pad the image first.");
    }

    std::vector<ocl::AxisKernel> kernels;
    for (unsigned int axis = std::min(this->GetFilterDimensionality(), TInputImage::ImageDimension); axis-- > 0;)
    {
      const double spacing = this->GetUseImageSpacing() ? this->GetInput()->GetSpacing()[axis] : 1.0;
      kernels.push_back(ocl::GaussianKernel(axis,
                                            this->GetVariance()[axis] / (spacing * spacing),
                                            this->GetMaximumError()[axis],
                                            this->GetMaximumKernelWidth()));
    }
    execution.Run(this->GetInput(),
                  ocl::Convolve(ocl::WholeLayoutOf(*this->GetInput()), ocl::WholeLayoutOf(*this->GetOutput()), kernels),
                  this->GetOutput());
  }

private:
  template <typename TImage>
  static bool
  IsZeroFlux(const ImageBoundaryCondition<TImage> * condition)
  {
    return condition && typeid(*condition) == typeid(ZeroFluxNeumannBoundaryCondition<TImage>);
  }
};
} // namespace itk

#endif
