// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclImageSink_h
#define itkOclImageSink_h

#include "detail/itkOclDispatcher.h"

#include "itkImageSink.h"

namespace itk
{
/** \class OclImageSink
 * \brief Gives a filter that reduces an image to a few numbers, TParent, a device form.
 *
 * A subclass implements DeviceStreamedGenerateData(), which gets each piece that the parent streams. If that throws
 * OclUnsupportedError, or there is no device, the parent takes the piece instead, with one warning, unless fall-back is
 * forbidden. An input that is on the device stays there.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage, typename TParent = ImageSink<TInputImage>>
class ITK_TEMPLATE_EXPORT OclImageSink : public TParent
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclImageSink);

  using Self = OclImageSink;
  using Superclass = TParent;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkTypeMacro(OclImageSink, TParent);

  void
  UpdateOutputData(DataObject * output) override
  {
    const unsigned int pieces = this->GetInput() ? this->GetNumberOfInputRequestedRegions() : 1;
    m_Dispatcher.Update(
      output, [this, output] { this->TParent::UpdateOutputData(output); }, pieces);
  }

  /** Where the last piece that succeeded ran. */
  OclExecutionSite
  GetLastExecutionSite() const
  {
    return m_Dispatcher.GetLastSite();
  }

protected:
  OclImageSink() = default;
  ~OclImageSink() override = default;

  /** Adds the input's requested region to the result. It must add nothing if it throws. */
  virtual void
  DeviceStreamedGenerateData(ocl::Execution & execution) = 0;

  /** Whether to run the stock code by choice, which is no fall-back. */
  virtual bool
  PrefersHost()
  {
    return false;
  }

  void
  GenerateNthInputRequestedRegion(unsigned int piece) override
  {
    Superclass::GenerateNthInputRequestedRegion(piece);
    m_Piece = this->GetInput()->GetRequestedRegion();
  }

  void
  StreamedGenerateData(unsigned int piece) override
  {
    const auto onHost = [this, piece] { this->TParent::StreamedGenerateData(piece); };
    if (m_Piece.GetNumberOfPixels() == 0 || this->PrefersHost())
    {
      m_Dispatcher.GenerateOnHost(onHost);
      return;
    }
    // The input's source may have enlarged the request.
    const_cast<TInputImage *>(this->GetInput())->SetRequestedRegion(m_Piece);
    m_Dispatcher.SetPiece(piece);
    m_Dispatcher.Generate([this](ocl::Execution & execution) { this->DeviceStreamedGenerateData(execution); }, onHost);
  }

  void
  PrintSelf(std::ostream & os, Indent indent) const override
  {
    Superclass::PrintSelf(os, indent);
    os << indent << "LastExecutionSite: " << this->GetLastExecutionSite() << std::endl;
  }

private:
  ocl::Dispatcher                  m_Dispatcher{ *this };
  typename TInputImage::RegionType m_Piece;
};
} // namespace itk

#endif
