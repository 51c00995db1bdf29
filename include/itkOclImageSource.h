// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclImageSource_h
#define itkOclImageSource_h

#include "detail/itkOclDispatcher.h"
#include "itkOclImage.h"
#include "itkOclVectorImage.h"

#include "itkImageSource.h"

namespace itk
{
/** \class OclImageSource
 * \brief Gives a source of images, TParent, a device form.
 *
 * A subclass implements DeviceGenerateData(). If that throws OclUnsupportedError, or there is no device,
 * the parent's GenerateData() runs instead, with one warning, unless fall-back is forbidden.
 *
 * \sa OclImageToImageFilter
 * \ingroup OclImaging
 */
template <typename TOutputImage, typename TParent = ImageSource<TOutputImage>>
class ITK_TEMPLATE_EXPORT OclImageSource : public TParent
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclImageSource);

  using Self = OclImageSource;
  using Superclass = TParent;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkTypeMacro(OclImageSource, TParent);

  /** Where the last update that succeeded ran. */
  OclExecutionSite
  GetLastExecutionSite() const
  {
    return m_Dispatcher.GetLastSite();
  }

  /** Makes the outputs OclImages although TOutputImage is a plain Image, or OclVectorImages in place of VectorImages,
   * so that they can stay on the device. It serves callers that cannot choose template arguments, such as Python. It
   * replaces the outputs: set it before connecting them. */
  void
  SetResidentOutput(bool isResident)
  {
    using Pixel = typename TOutputImage::InternalPixelType;
    constexpr unsigned int dimension = TOutputImage::ImageDimension;
    constexpr bool         isImage = std::is_same_v<TOutputImage, Image<Pixel, dimension>>;
    if constexpr (isImage || std::is_same_v<TOutputImage, VectorImage<Pixel, dimension>>)
    {
      if (isResident == this->GetResidentOutput())
      {
        return;
      }
      using Resident = std::conditional_t<isImage, OclImage<Pixel, dimension>, OclVectorImage<Pixel, dimension>>;
      m_MakeResidentOutput = isResident ? &MakeImage<Resident> : nullptr;
      for (ProcessObject::DataObjectPointerArraySizeType index = 0; index < this->GetNumberOfIndexedOutputs(); ++index)
      {
        this->SetNthOutput(index, this->MakeOutput(index));
      }
    }
    else if (isResident != this->GetResidentOutput())
    {
      itkExceptionMacro("ResidentOutput cannot be changed for this type of output. Use an Image or a VectorImage.");
    }
  }
  bool
  GetResidentOutput() const
  {
    return m_MakeResidentOutput || std::is_base_of_v<ocl::DeviceImage, TOutputImage>;
  }

  using Superclass::MakeOutput;
  DataObject::Pointer
  MakeOutput(ProcessObject::DataObjectPointerArraySizeType index) override
  {
    return m_MakeResidentOutput ? m_MakeResidentOutput() : Superclass::MakeOutput(index);
  }

  void
  UpdateOutputData(DataObject * output) override
  {
    m_Dispatcher.Update(output, [this, output] { this->TParent::UpdateOutputData(output); });
  }

protected:
  OclImageSource() = default;
  ~OclImageSource() override = default;

  /** Queues the work that fills the outputs' requested regions. */
  virtual void
  DeviceGenerateData(ocl::Execution & execution) = 0;

  /** The fall-back. The inputs are on the host by then. */
  virtual void
  HostGenerateData()
  {
    TParent::GenerateData();
  }

  /** Whether to run the stock code by choice, which is no fall-back. The inputs are up to date by then. */
  virtual bool
  PrefersHost()
  {
    return false;
  }

  /** For an override: how many times its listed cost the stock filter takes for a pixel, with the present settings. */
  virtual double
  GetCostFactor() const
  {
    return 1;
  }

  void
  GenerateData() override
  {
    const auto onHost = [this] { this->HostGenerateData(); };
    // With nothing to compute, the stock filter knows whether that is an error.
    if (this->GetOutput()->GetLargestPossibleRegion().GetNumberOfPixels() == 0 || this->PrefersHost())
    {
      m_Dispatcher.GenerateOnHost(onHost);
      return;
    }
    m_Dispatcher.Generate([this](ocl::Execution & execution) { this->DeviceGenerateData(execution); }, onHost);
  }

  void
  PrintSelf(std::ostream & os, Indent indent) const override
  {
    Superclass::PrintSelf(os, indent);
    os << indent << "LastExecutionSite: " << this->GetLastExecutionSite() << std::endl;
    os << indent << "ResidentOutput: " << (this->GetResidentOutput() ? "On" : "Off") << std::endl;
  }

private:
  template <typename TImage>
  static DataObject::Pointer
  MakeImage()
  {
    return TImage::New().GetPointer();
  }

  ocl::Dispatcher m_Dispatcher{ *this };
  /** A pointer, so that only the callers of SetResidentOutput() compile an OclImage. */
  DataObject::Pointer (*m_MakeResidentOutput)(){ nullptr };
};
} // namespace itk

#endif
