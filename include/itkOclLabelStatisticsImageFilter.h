// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclLabelStatisticsImageFilter_h
#define itkOclLabelStatisticsImageFilter_h

#include "detail/itkOclHistogram.h"
#include "detail/itkOclIntensityFormulas.h"
#include "detail/itkOclIntermediate.h"
#include "detail/itkOclLabelOps.h"
#include "detail/itkOclStockMembers.h"
#include "itkOclImageSink.h"

#include "itkLabelStatisticsImageFilter.h"

namespace itk
{
/** \class OclLabelStatisticsImageFilter
 * \brief LabelStatisticsImageFilter on an OpenCL device.
 *
 * The sums are exact within each block. Pixels that are NaN are left out of the histograms.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage, typename TLabelImage>
class ITK_TEMPLATE_EXPORT OclLabelStatisticsImageFilter
  : public OclImageSink<TInputImage, LabelStatisticsImageFilter<TInputImage, TLabelImage>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclLabelStatisticsImageFilter);

  using Self = OclLabelStatisticsImageFilter;
  using Superclass = OclImageSink<TInputImage, LabelStatisticsImageFilter<TInputImage, TLabelImage>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclLabelStatisticsImageFilter, OclImageSink);

protected:
  OclLabelStatisticsImageFilter() = default;
  ~OclLabelStatisticsImageFilter() override = default;

  void
  DeviceStreamedGenerateData(ocl::Execution & execution) override
  {
    const_cast<TLabelImage *>(this->GetLabelInput())->SetRequestedRegion(this->GetInput()->GetRequestedRegion());
    const ocl::Source values = execution.SourceOf(this->GetInput());
    const ocl::Source labels = execution.SourceOf(this->GetLabelInput());
    auto &            stock = ocl::MembersOf<StockMembers, LabelStatisticsImageFilter<TInputImage, TLabelImage>>(*this);

    const std::vector<ocl::LabelMeasures> found = ocl::MeasureLabels(execution, values, labels);
    const auto                            makeEntry = [&stock] {
      return stock.usesHistograms ? Entry(stock.binCount[0], stock.lowerBound, stock.upperBound) : Entry();
    };
    std::vector<double>          edges;
    std::vector<ocl::LabelCount> binned;
    if (stock.usesHistograms)
    {
      edges = ocl::EdgesOf(execution, *makeEntry().m_Histogram, stock.lowerBound);
      // Int32 would ask for double precision.
      const ocl::Pass rank =
        ocl::Pixelwise(ocl::WantedOf(values).With(ocl::ScalarType::Float32), ocl::RankAmong(edges));
      binned = ocl::CountLabelPairs(execution, labels, values, { rank });
    }

    for (const ocl::LabelMeasures & measures : found)
    {
      const auto label = ocl::ValueAs<Label>(measures.label);
      Add(measures,
          this->HasLabel(label) ? stock.entries.at(label) : stock.entries.emplace(label, makeEntry()).first->second);
    }
    for (const auto & [label, rank, count] : binned)
    {
      ocl::AddToBin(
        edges, ocl::ValueAs<std::size_t>(rank), count, *stock.entries.at(ocl::ValueAs<Label>(label)).m_Histogram);
    }
  }

private:
  using Label = typename TLabelImage::PixelType;
  using Entry = typename Superclass::LabelStatistics;

  struct StockMembers
  {
    typename Superclass::MapType                 entries;
    std::vector<Label>                           validLabels;
    bool                                         usesHistograms;
    typename Superclass::HistogramType::SizeType binCount;
    typename Superclass::RealType                lowerBound;
    typename Superclass::RealType                upperBound;
    std::mutex                                   mutex;
  };

  static void
  Add(const ocl::LabelMeasures & measures, Entry & entry)
  {
    entry.m_Count += measures.count;
    entry.m_Minimum = std::min(entry.m_Minimum, measures.minimum);
    entry.m_Maximum = std::max(entry.m_Maximum, measures.maximum);
    entry.m_Sum += measures.sum;
    entry.m_SumOfSquares += measures.sumOfSquares;
    for (unsigned int axis = 0; axis < ocl::DeviceAxes(TInputImage::ImageDimension); ++axis)
    {
      IndexValueType * const bounds = &entry.m_BoundingBox[2 * axis];
      bounds[0] = std::min<IndexValueType>(bounds[0], measures.bounds.index[axis]);
      bounds[1] = std::max<IndexValueType>(bounds[1], measures.bounds.End(axis) - 1);
    }
  }
};
} // namespace itk

#endif
