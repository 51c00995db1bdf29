// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclRelabelComponentImageFilter_h
#define itkOclRelabelComponentImageFilter_h

#include "detail/itkOclLabelOps.h"
#include "detail/itkOclStockMembers.h"
#include "itkOclImageToImageFilter.h"

#include "itkRelabelComponentImageFilter.h"

namespace itk
{
/** \class OclRelabelComponentImageFilter
 * \brief RelabelComponentImageFilter on an OpenCL device.
 *
 * It does not run in place on the device.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage, typename TOutputImage>
class ITK_TEMPLATE_EXPORT OclRelabelComponentImageFilter
  : public OclImageToImageFilter<TInputImage, TOutputImage, RelabelComponentImageFilter<TInputImage, TOutputImage>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclRelabelComponentImageFilter);

  using Self = OclRelabelComponentImageFilter;
  using Superclass =
    OclImageToImageFilter<TInputImage, TOutputImage, RelabelComponentImageFilter<TInputImage, TOutputImage>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclRelabelComponentImageFilter, OclImageToImageFilter);

protected:
  OclRelabelComponentImageFilter() = default;
  ~OclRelabelComponentImageFilter() override = default;

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    ocl::Job::Steps              steps(execution, 2);
    std::vector<ocl::LabelCount> objects = ocl::CountLabels(execution, execution.SourceOf(this->GetInput()));
    steps.Next();
    const auto isBackground = [](const ocl::LabelCount & object) { return ocl::ValueAs<double>(object.label) == 0; };
    objects.erase(std::remove_if(objects.begin(), objects.end(), isBackground), objects.end());

    const std::vector<std::size_t> kept = this->RankObjects(objects);
    if (static_cast<double>(kept.size()) > static_cast<double>(NumericTraits<typename TOutputImage::PixelType>::max()))
    {
      itkExceptionMacro("The output's pixels cannot number "
                        << kept.size() << " objects. Use a wider type, or a larger MinimumObjectSize.");
    }
    this->SetResults(objects, kept);

    std::vector<ocl::ScalarValue> oldLabels(objects.size());
    std::vector<ocl::ScalarValue> newLabels(objects.size());
    std::transform(objects.begin(), objects.end(), oldLabels.begin(), std::mem_fn(&ocl::LabelCount::label));
    for (std::size_t rank = 0; rank < kept.size(); ++rank)
    {
      newLabels[kept[rank]] = ocl::ScalarValueOf(rank + 1);
    }
    const ocl::Pass map =
      ocl::MapLabels(ocl::WholeLayoutOf(*this->GetOutput()), std::move(oldLabels), std::move(newLabels));
    execution.Run(this->GetInput(), { map }, this->GetOutput());
  }

private:
  struct StockMembers
  {
    SizeValueType                                            numberOfObjects;
    SizeValueType                                            numberOfObjectsToPrint;
    SizeValueType                                            originalNumberOfObjects;
    SizeValueType                                            minimumObjectSize;
    bool                                                     sortByObjectSize;
    std::mutex                                               mutex;
    std::map<typename TInputImage::PixelType, SizeValueType> sizeMap;
    std::vector<SizeValueType>                               sizesInPixels;
    std::vector<float>                                       sizesInPhysicalUnits;
  };

  /** The places of those that are large enough, in the order of their new labels. */
  std::vector<std::size_t>
  RankObjects(const std::vector<ocl::LabelCount> & objects) const
  {
    std::vector<std::size_t> kept;
    for (std::size_t place = 0; place < objects.size(); ++place)
    {
      if (objects[place].count >= this->GetMinimumObjectSize())
      {
        kept.push_back(place);
      }
    }
    if (this->GetSortByObjectSize())
    {
      std::stable_sort(kept.begin(), kept.end(), [&objects](std::size_t a, std::size_t b) {
        return objects[a].count > objects[b].count;
      });
    }
    return kept;
  }

  void
  SetResults(const std::vector<ocl::LabelCount> & objects, const std::vector<std::size_t> & kept)
  {
    float pixelSize = 1;
    for (const double spacing : this->GetInput()->GetSpacing())
    {
      pixelSize *= spacing;
    }
    auto & results = ocl::MembersOf<StockMembers, RelabelComponentImageFilter<TInputImage, TOutputImage>>(*this);
    results.originalNumberOfObjects = objects.size();
    results.numberOfObjects = kept.size();
    results.sizesInPixels.clear();
    results.sizesInPhysicalUnits.clear();
    for (const std::size_t place : kept)
    {
      results.sizesInPixels.push_back(objects[place].count);
      results.sizesInPhysicalUnits.push_back(objects[place].count * pixelSize);
    }
  }
};
} // namespace itk

#endif
