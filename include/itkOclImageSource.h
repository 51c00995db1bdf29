// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclImageSource_h
#define itkOclImageSource_h

#include "itkOclDispatcher.h"
#include "itkOclImage.h"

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
  }

private:
  ocl::Dispatcher m_Dispatcher{ *this };
};
} // namespace itk

#endif
