// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclRecursiveMultiResolutionPyramidImageFilter_h
#define itkOclRecursiveMultiResolutionPyramidImageFilter_h

#include "itkOclPyramidImageFilterBase.h"

#include "itkRecursiveMultiResolutionPyramidImageFilter.h"

namespace itk
{
/** \class OclRecursiveMultiResolutionPyramidImageFilter
 * \brief RecursiveMultiResolutionPyramidImageFilter on an OpenCL device.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage, typename TOutputImage>
class ITK_TEMPLATE_EXPORT OclRecursiveMultiResolutionPyramidImageFilter
  : public OclPyramidImageFilterBase<TInputImage,
                                     TOutputImage,
                                     RecursiveMultiResolutionPyramidImageFilter<TInputImage, TOutputImage>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclRecursiveMultiResolutionPyramidImageFilter);

  using Self = OclRecursiveMultiResolutionPyramidImageFilter;
  using Superclass = OclPyramidImageFilterBase<TInputImage,
                                               TOutputImage,
                                               RecursiveMultiResolutionPyramidImageFilter<TInputImage, TOutputImage>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclRecursiveMultiResolutionPyramidImageFilter, OclPyramidImageFilterBase);

protected:
  OclRecursiveMultiResolutionPyramidImageFilter() = default;
  ~OclRecursiveMultiResolutionPyramidImageFilter() override = default;

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    if (!this->IsScheduleDownwardDivisible(this->GetSchedule()))
    {
      Superclass::DeviceGenerateData(execution);
      return;
    }

    const ImageBase<TInputImage::ImageDimension> * finerImage = this->GetInput();
    ocl::Volume                                    finer = this->ReadAsOutputType(execution);
    ocl::Job::Steps                                steps(execution, this->GetNumberOfLevels());
    for (unsigned int level = this->GetNumberOfLevels(); level-- > 0; steps.Next())
    {
      finer = this->MakeLevel(execution, *finerImage, finer, level);
      finerImage = this->GetOutput(level);
    }
  }

private:
  ocl::Volume
  MakeLevel(ocl::Execution &                               execution,
            const ImageBase<TInputImage::ImageDimension> & finerImage,
            const ocl::Volume &                            finer,
            unsigned int                                   level)
  {
    auto ratios = this->GetFactors(level);
    if (level + 1 < this->GetNumberOfLevels())
    {
      std::transform(ratios.begin(), ratios.end(), this->GetSchedule()[level + 1], ratios.begin(), std::divides<>());
    }

    ocl::Volume output = execution.Overwrite(this->GetOutput(level));
    if (ratios == ratios.Filled(1))
    {
      this->GetOutput(level)->CopyInformation(&finerImage);
      ocl::Gather(execution, finer, output);
      return output;
    }

    const ocl::Reduction reduction = this->PrepareLevel(finerImage, level, ratios);
    ocl::Coordinates     variances = ocl::PyramidVariances(reduction.factors);
    for (unsigned int axis = 0; axis < ocl::MaximumDimension; ++axis)
    {
      variances[axis] = reduction.factors[axis] == 1 ? 0 : variances[axis];
    }
    ocl::MakeDiscreteLevel(execution, finer, output, variances, this->GetMaximumError(), reduction);
    return output;
  }
};
} // namespace itk

#endif
