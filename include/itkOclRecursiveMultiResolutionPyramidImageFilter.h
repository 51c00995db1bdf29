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

    const unsigned int levels = this->GetNumberOfLevels();
    ocl::Job::Steps    steps(execution, levels);
    for (unsigned int level = levels; level-- > 0; steps.Next())
    {
      level + 1 == levels ? this->MakeLevel(execution, *this->GetInput(), level)
                          : this->MakeLevel(execution, *this->GetOutput(level + 1), level);
    }
  }

private:
  template <typename TImage>
  void
  MakeLevel(ocl::Execution & execution, const TImage & finer, unsigned int level)
  {
    auto ratios = this->GetFactors(level);
    if (level + 1 < this->GetNumberOfLevels())
    {
      std::transform(ratios.begin(), ratios.end(), this->GetSchedule()[level + 1], ratios.begin(), std::divides<>());
    }

    TOutputImage * const output = this->GetOutput(level);
    if (ratios == ratios.Filled(1))
    {
      output->CopyInformation(&finer);
      execution.Run(&finer, { ocl::GatherPass(ocl::WholeLayoutOf(*output)) }, output);
      return;
    }

    const ocl::Reduction   reduction = this->PrepareLevel(finer, level, ratios);
    const ocl::Coordinates variances = ocl::PyramidVariances(reduction.factors, false);
    execution.Run(
      &finer,
      ocl::MakeDiscreteLevel(
        ocl::WholeLayoutOf(finer), ocl::WholeLayoutOf(*output), variances, this->GetMaximumError(), reduction),
      output);
  }
};
} // namespace itk

#endif
