// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclLabelOverlapMeasuresImageFilter_h
#define itkOclLabelOverlapMeasuresImageFilter_h

#include "detail/itkOclLabelOps.h"
#include "itkOclPassThroughImageFilter.h"
#include "detail/itkOclStockMembers.h"
#include "itkOclImageSink.h"

#include "itkLabelOverlapMeasuresImageFilter.h"

namespace itk
{
namespace ocl::detail
{
/** The stock filter is a sink in later versions of ITK, and passes its input through in earlier ones. */
template <typename TImage,
          typename TStock = LabelOverlapMeasuresImageFilter<TImage>,
          bool VIsSink = std::is_base_of_v<ImageSink<TImage>, TStock>>
class LabelOverlapBase : public OclImageSink<TImage, TStock>
{
public:
  using Superclass = OclImageSink<TImage, TStock>;

protected:
  struct StockMembers
  {
    typename TStock::MapType measures;
    std::mutex               mutex;
  };

  virtual void
  AddCounts(Execution & execution, typename TStock::MapType & measures) = 0;

  void
  DeviceStreamedGenerateData(Execution & execution) override
  {
    this->AddCounts(execution, MembersOf<StockMembers, TStock>(*this).measures);
  }
};

template <typename TImage, typename TStock>
class LabelOverlapBase<TImage, TStock, false> : public OclPassThroughImageFilter<TImage, TStock>
{
protected:
  struct StockMembers
  {
    std::vector<typename TStock::MapType> measuresOfThreads;
    typename TStock::MapType              measures;
  };

  virtual void
  AddCounts(Execution & execution, typename TStock::MapType & measures) = 0;

  void
  DeviceGenerateData(Execution & execution) override
  {
    auto & measures = MembersOf<StockMembers, TStock>(*this).measures;
    measures.clear();
    this->AddCounts(execution, measures);
    this->PassInputThrough();
  }
};
} // namespace ocl::detail

/** \class OclLabelOverlapMeasuresImageFilter
 * \brief LabelOverlapMeasuresImageFilter on an OpenCL device.
 *
 * \ingroup OclImaging
 */
template <typename TLabelImage>
class ITK_TEMPLATE_EXPORT OclLabelOverlapMeasuresImageFilter : public ocl::detail::LabelOverlapBase<TLabelImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclLabelOverlapMeasuresImageFilter);

  using Self = OclLabelOverlapMeasuresImageFilter;
  using Superclass = ocl::detail::LabelOverlapBase<TLabelImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclLabelOverlapMeasuresImageFilter, LabelOverlapMeasuresImageFilter);

protected:
  OclLabelOverlapMeasuresImageFilter() = default;
  ~OclLabelOverlapMeasuresImageFilter() override = default;

  void
  AddCounts(ocl::Execution & execution, typename Superclass::MapType & measures) override
  {
    using Label = typename TLabelImage::PixelType;
    const ocl::Source source = execution.SourceOf(this->GetSourceImage());
    const_cast<TLabelImage *>(this->GetTargetImage())->SetRequestedRegion(this->GetSourceImage()->GetRequestedRegion());
    const ocl::Source target = execution.SourceOf(this->GetTargetImage());

    for (const auto & [sourceLabel, targetLabel, count] : ocl::CountLabelPairs(execution, source, target))
    {
      auto &              ofSource = measures[ocl::ValueAs<Label>(sourceLabel)];
      auto &              ofTarget = measures[ocl::ValueAs<Label>(targetLabel)];
      const std::uint64_t differing = &ofSource == &ofTarget ? 0 : count;
      ofSource.m_Source += count;
      ofTarget.m_Target += count;
      ofSource.m_Intersection += count - differing;
      ofSource.m_Union += count;
      ofTarget.m_Union += differing;
      ofSource.m_SourceComplement += differing;
      ofTarget.m_TargetComplement += differing;
    }
  }
};
} // namespace itk

#endif
