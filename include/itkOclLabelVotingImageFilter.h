// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclLabelVotingImageFilter_h
#define itkOclLabelVotingImageFilter_h

#include "detail/itkOclLabelOps.h"
#include "detail/itkOclStatisticsOps.h"
#include "detail/itkOclStockMembers.h"
#include "itkOclImageToImageFilter.h"

#include "itkLabelVotingImageFilter.h"

namespace itk
{
/** \class OclLabelVotingImageFilter
 * \brief LabelVotingImageFilter on an OpenCL device.
 *
 * Unlike the stock filter, it takes no longer for large labels than for small ones.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage, typename TOutputImage = TInputImage>
class ITK_TEMPLATE_EXPORT OclLabelVotingImageFilter
  : public OclImageToImageFilter<TInputImage, TOutputImage, LabelVotingImageFilter<TInputImage, TOutputImage>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclLabelVotingImageFilter);

  using Self = OclLabelVotingImageFilter;
  using Superclass =
    OclImageToImageFilter<TInputImage, TOutputImage, LabelVotingImageFilter<TInputImage, TOutputImage>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclLabelVotingImageFilter, OclImageToImageFilter);

protected:
  OclLabelVotingImageFilter() = default;
  ~OclLabelVotingImageFilter() override = default;

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    using Label = typename TOutputImage::PixelType;
    std::vector<ocl::Source> inputs;
    for (unsigned int index = 0; index < this->GetNumberOfIndexedInputs(); ++index)
    {
      inputs.push_back(execution.SourceOf(this->GetInput(index)));
    }

    auto & stock = ocl::MembersOf<StockMembers, LabelVotingImageFilter<TInputImage, TOutputImage>>(*this);
    if (!stock.hasUndecidedLabel)
    {
      const std::uint64_t greatest = FindGreatestLabel(execution, inputs);
      if (greatest >= static_cast<std::uint64_t>(NumericTraits<Label>::max()))
      {
        itkWarningMacro("The output's type has no label left for undecided pixels. Call SetLabelForUndecidedPixels().");
      }
      stock.undecidedLabel = static_cast<Label>(greatest + 1);
    }
    const ocl::Pass vote = ocl::Vote(ocl::WholeLayoutOf(*this->GetOutput()),
                                     { inputs.begin() + 1, inputs.end() },
                                     ocl::ScalarValueOf(stock.undecidedLabel));
    execution.Run(this->GetInput(), { vote }, this->GetOutput());
  }

  double
  GetCostFactor() const override
  {
    return this->GetNumberOfIndexedInputs();
  }

private:
  struct StockMembers
  {
    typename TOutputImage::PixelType undecidedLabel;
    bool                             hasUndecidedLabel;
    std::size_t                      labelCount;
  };

  static std::uint64_t
  FindGreatestLabel(ocl::Job & job, const std::vector<ocl::Source> & inputs)
  {
    typename TInputImage::PixelType greatest{};
    for (ocl::Source input : inputs)
    {
      input.wanted = input.buffered.region;
      greatest = std::max(greatest, ocl::ValueAs<decltype(greatest)>(ocl::FindExtrema(job, input).maximum));
    }
    return greatest;
  }
};
} // namespace itk

#endif
