// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclFormulaImageFilter_h
#define itkOclFormulaImageFilter_h

#include "itkOclPixelwiseImageFilter.h"

namespace itk
{
/** \class OclFormulaImageFilter
 * \brief Computes a formula of your own for each pixel, on an OpenCL device.
 *
 * \code
 * auto filter = itk::OclFormulaImageFilter<ImageType>::New();
 * filter->SetInput(0, before);
 * filter->SetInput(1, after);
 * filter->SetFormula("a > least ? 100 * (b - a) / a : 0");
 * filter->SetConstant("least", 20);
 * \endcode
 *
 * The formula is an expression in OpenCL C, in which the inputs are a, b, c and so on. It has no code for the CPU, so
 * it cannot fall back. For that, derive from OclPixelwiseImageFilter.
 *
 * \sa ocl::Formula
 * \ingroup OclImaging
 */
template <typename TInputImage, typename TOutputImage = TInputImage, typename TOtherImage = TInputImage>
class ITK_TEMPLATE_EXPORT OclFormulaImageFilter
  : public OclPixelwiseImageFilter<InPlaceImageFilter<TInputImage, TOutputImage>, TOtherImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclFormulaImageFilter);

  using Self = OclFormulaImageFilter;
  using Superclass = OclPixelwiseImageFilter<InPlaceImageFilter<TInputImage, TOutputImage>, TOtherImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclFormulaImageFilter, OclPixelwiseImageFilter);

  /** SetInput() for an image of the other type, such as a mask. The index must be 1 or more. */
  void
  SetOtherInput(unsigned int index, const TOtherImage * image)
  {
    if (index == 0)
    {
      itkExceptionMacro("Input 0 must be of the filter's first type of image. Call SetInput() for it.");
    }
    this->SetNthInput(index, const_cast<TOtherImage *>(image));
  }

  void
  SetFormula(const std::string & expression)
  {
    m_Formula.expression = expression;
    this->Modified();
  }

  const std::string &
  GetFormula() const
  {
    return m_Formula.expression;
  }

  /** A number of the type Real, which is float unless the pixels need double. A new value needs no new kernel. */
  void
  SetConstant(const std::string & name, double value)
  {
    m_Formula.WithReal(name, value);
    this->Modified();
  }

protected:
  OclFormulaImageFilter() { this->InPlaceOff(); }
  ~OclFormulaImageFilter() override = default;

  unsigned int
  GetNumberOfOperands() const override
  {
    return this->GetNumberOfIndexedInputs();
  }

  void
  DeviceGenerateData(ocl::Execution & execution) override
  {
    this->Compute(execution, m_Formula);
  }

  void
  HostGenerateData() override
  {
    itkExceptionMacro("A formula runs only on an OpenCL device.");
  }

  void
  PrintSelf(std::ostream & os, Indent indent) const override
  {
    Superclass::PrintSelf(os, indent);
    os << indent << "Formula: " << m_Formula.expression << std::endl;
  }

private:
  ocl::Formula m_Formula{ "a" };
};
} // namespace itk

#endif
