// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclPyramidImageFilterBase_h
#define itkOclPyramidImageFilterBase_h

#include "detail/itkOclImageMapping.h"
#include "itkOclImageToImageFilter.h"
#include "detail/itkOclPyramidOps.h"
#include "detail/itkOclShrinkLattice.h"

#include "itkIdentityTransform.h"
#include "itkMultiResolutionPyramidImageFilter.h"
#include "itkShrinkImageFilter.h"

namespace itk
{
/** \class OclPyramidImageFilterBase
 * \brief What the device forms of the pyramids share. By itself it computes the standard pyramid.
 *
 * One upload serves all levels, and each level is computed whole, whatever part of it was requested.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage,
          typename TOutputImage,
          typename TParent = MultiResolutionPyramidImageFilter<TInputImage, TOutputImage>>
class ITK_TEMPLATE_EXPORT OclPyramidImageFilterBase : public OclImageToImageFilter<TInputImage, TOutputImage, TParent>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclPyramidImageFilterBase);

  using Self = OclPyramidImageFilterBase;
  using Superclass = OclImageToImageFilter<TInputImage, TOutputImage, TParent>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkTypeMacro(OclPyramidImageFilterBase, OclImageToImageFilter);

  static constexpr unsigned int ImageDimension = TInputImage::ImageDimension;

  void
  GenerateOutputRequestedRegion(DataObject *) override
  {
    for (unsigned int level = 0; level < this->GetNumberOfLevels(); ++level)
    {
      this->GetOutput(level)->SetRequestedRegionToLargestPossibleRegion();
    }
  }

  void
  GenerateInputRequestedRegion() override
  {
    const_cast<TInputImage *>(this->GetInput())->SetRequestedRegionToLargestPossibleRegion();
  }

protected:
  using FactorsType = FixedArray<unsigned int, ImageDimension>;

  OclPyramidImageFilterBase() = default;
  /** Pure, because Python gets a function for each filter that is not abstract. */
  ~OclPyramidImageFilterBase() override = 0;

  FactorsType
  GetFactors(unsigned int level) const
  {
    return FactorsType(this->GetSchedule()[level]);
  }

  /** How the level samples its source. With the shrink option, this also moves the level's origin as shrinking does. */
  ocl::Reduction
  PrepareLevel(const ImageBase<ImageDimension> & source, unsigned int level, const FactorsType & factors)
  {
    TOutputImage & output = *this->GetOutput(level);
    ocl::Reduction reduction;
    std::copy_n(factors.begin(), ocl::DeviceAxes(ImageDimension), reduction.factors.begin());
    if (!this->GetUseShrinkImageFilter())
    {
      reduction.mapping = ocl::MappingOf<double>(output, source, *m_Identity);
      return reduction;
    }

    const auto outline = TOutputImage::New();
    outline->CopyInformation(&source);
    const auto shrinker = ShrinkImageFilter<TOutputImage, TOutputImage>::New();
    shrinker->SetInput(outline);
    shrinker->SetShrinkFactors(factors);
    shrinker->UpdateOutputInformation();
    output.CopyInformation(shrinker->GetOutput());
    reduction.shrinkOffset = ocl::ShrinkLatticeOf(output, source, factors).offset;
    return reduction;
  }


  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    const ocl::Layout         source = ocl::WholeLayoutOf(*this->GetInput());
    std::vector<ocl::Product> levels;
    // The finest level needs the largest scratch buffer, which then serves the others.
    for (unsigned int level = this->GetNumberOfLevels(); level-- > 0;)
    {
      const ocl::Reduction reduction = this->PrepareLevel(*this->GetInput(), level, this->GetFactors(level));
      TOutputImage * const output = this->GetOutput(level);
      levels.push_back({ ocl::MakeDiscreteLevel(source,
                                                ocl::WholeLayoutOf(*output),
                                                ocl::PyramidVariances(reduction.factors),
                                                this->GetMaximumError(),
                                                reduction),
                         execution.SinkOf(output) });
    }
    ocl::RunPasses(execution, execution.SourceOf(this->GetInput()), levels);
  }

private:
  const typename IdentityTransform<double, ImageDimension>::Pointer m_Identity{
    IdentityTransform<double, ImageDimension>::New()
  };
};

template <typename TInputImage, typename TOutputImage, typename TParent>
OclPyramidImageFilterBase<TInputImage, TOutputImage, TParent>::~OclPyramidImageFilterBase() = default;
} // namespace itk

#endif
