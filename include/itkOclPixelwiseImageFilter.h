// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclPixelwiseImageFilter_h
#define itkOclPixelwiseImageFilter_h

#include "itkOclFormula.h"
#include "itkOclImageToImageFilter.h"

#include "itkInPlaceImageFilter.h"
#include "itkSimpleDataObjectDecorator.h"

namespace itk
{
/** \class OclPixelwiseImageFilter
 * \brief The base of filters that compute each pixel from the same pixel of their inputs.
 *
 * TParent is the filter whose settings and host code the subclass takes over. The subclass states its formula, and
 * gets images of any size, constants in place of images, and running in place:
 *
 * \code
 * void DeviceGenerateData(ocl::Execution & execution) override
 * {
 *   this->Compute(execution, ocl::Formula("a * a + offset").With("offset", m_Offset));
 * }
 * \endcode
 *
 * Each input is of the parent's type of image, or of TOtherImage.
 *
 * \sa OclFormulaImageFilter
 * \ingroup OclImaging
 */
template <typename TParent, typename TOtherImage = typename TParent::InputImageType>
class ITK_TEMPLATE_EXPORT OclPixelwiseImageFilter
  : public OclImageToImageFilter<typename TParent::InputImageType, typename TParent::OutputImageType, TParent>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclPixelwiseImageFilter);

  using InputImageType = typename TParent::InputImageType;
  using OutputImageType = typename TParent::OutputImageType;
  using Self = OclPixelwiseImageFilter;
  using Superclass = OclImageToImageFilter<InputImageType, OutputImageType, TParent>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkTypeMacro(OclPixelwiseImageFilter, OclImageToImageFilter);

protected:
  OclPixelwiseImageFilter() = default;
  ~OclPixelwiseImageFilter() override = default;

  /** Float is fast and close enough, unless truncation to an integer exposes its last bit. */
  static constexpr ocl::Formula::Precision PrecisionOfFunctions = std::is_integral_v<ocl::ScalarOf<OutputImageType>>
                                                                    ? ocl::Formula::Precision::Highest
                                                                    : ocl::Formula::Precision::Sufficient;

  /** How many of the indexed inputs are a, b, c and so on. */
  virtual unsigned int
  GetNumberOfOperands() const
  {
    return this->GetNumberOfRequiredInputs();
  }

  /** Makes the output. */
  void
  Compute(ocl::Execution & execution, ocl::Formula formula, ocl::Tally * tally = nullptr)
  {
    const ocl::Layout output = ocl::WholeLayoutOf(*this->GetOutput());
    if (InputImageType::ImageDimension != OutputImageType::ImageDimension)
    {
      execution.Refuse("a change of dimension has no device form. Give the output the input's.");
    }
    // One input's source may have made another request of another input.
    this->GenerateInputRequestedRegion();

    const DataObject * const first = this->ProcessObject::GetInput(0);
    bool                     mayOverwrite = dynamic_cast<const InputImageType *>(first) != nullptr;
    std::vector<ocl::Source> images;
    for (unsigned int index = 0; index < this->GetNumberOfOperands(); ++index)
    {
      const DataObject * const input = this->ProcessObject::GetInput(index);
      const std::string        name(1, static_cast<char>('a' + index));
      mayOverwrite = mayOverwrite && (index == 0 || input != first);
      if (!AddOperand<InputImageType>(execution, input, name, images, formula) &&
          !AddOperand<TOtherImage>(execution, input, name, images, formula))
      {
        execution.Refuse("the input " + name +
                         " is missing, or has no device form. Use an image of scalars, RGB(A) pixels or vectors.");
      }
    }

    const ocl::Passes passes{ ocl::Pixelwise(output, formula, { images.begin() + 1, images.end() }, tally) };
    if constexpr (std::is_base_of_v<InPlaceImageFilter<InputImageType, OutputImageType>, TParent>)
    {
      if (mayOverwrite)
      {
        this->RunInPlaceIfAllowed(execution, passes);
        return;
      }
    }
    ocl::RunPasses(execution, images.front(), { { passes, execution.SinkOf(this->GetOutput()) } });
  }

private:
  /** False unless the input is such an image, or one of its pixels. */
  template <typename TImage>
  static bool
  AddOperand(ocl::Execution &           execution,
             const DataObject *         input,
             const std::string &        name,
             std::vector<ocl::Source> & images,
             ocl::Formula &             formula)
  {
    if constexpr (ocl::HasDeviceForm<TImage>)
    {
      if (const auto * const image = dynamic_cast<const TImage *>(input))
      {
        images.push_back(execution.SourceOf(image));
        return true;
      }
      if (const auto * const constant =
            dynamic_cast<const SimpleDataObjectDecorator<typename TImage::PixelType> *>(input))
      {
        formula.With({ name, ocl::ScalarTypeOf<ocl::ScalarOf<TImage>>(), ocl::ComponentsOfPixel(constant->Get()) });
        return true;
      }
    }
    return false;
  }
};
} // namespace itk

#endif
