// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclDenseRegistrationMethod_hxx
#define itkOclDenseRegistrationMethod_hxx

#include "itkOclDenseRegistrationMethod.h"

#include "detail/itkOclRegistrationInputs.h"
#include "detail/itkOclResidentField.h"
#include "itkOclResampleImageFilter.h"

namespace itk
{
template <typename TFixedImage, typename TMovingImage>
OclDenseRegistrationMethod<TFixedImage, TMovingImage>::OclDenseRegistrationMethod()
{
  this->SetPrimaryInputName("FixedImage0");
  this->AddRequiredInputName("FixedImage0");
  this->AddRequiredInputName("MovingImage0");
}

template <typename TFixedImage, typename TMovingImage>
void
OclDenseRegistrationMethod<TFixedImage, TMovingImage>::UpdateOutputData(DataObject * output)
{
  // An observer of the end may read the output in any way.
  m_OutputStaysOnDevice = ocl::ImageRequest::AcceptsDevice(output) && !this->HasObserver(EndEvent());
  ocl::Dispatcher(*this).Update(output, [this, output] { this->Superclass::UpdateOutputData(output); });
}

template <typename TFixedImage, typename TMovingImage>
void
OclDenseRegistrationMethod<TFixedImage, TMovingImage>::GenerateOutputInformation()
{
  this->GetOutput()->CopyInformation(this->GetFixedImage());
  this->GetOutput()->SetNumberOfComponentsPerPixel(this->GetMovingImage()->GetNumberOfComponentsPerPixel());
}

template <typename TFixedImage, typename TMovingImage>
ocl::DenseRequest
OclDenseRegistrationMethod<TFixedImage, TMovingImage>::MakeRequest()
{
  ocl::DenseRequest request{ ocl::DescribeNumberedInputs<FixedImageType>(*this, "FixedImage"),
                             ocl::DescribeNumberedInputs<MovingImageType>(*this, "MovingImage") };
  request.options = { m_Model, m_Metric, m_Smoothness, m_Effort, m_ChannelWeights };
  if (this->GetFixedMask())
  {
    request.fixedMask = ocl::DescribeForRegistration<MaskImageType>(this->GetFixedMask());
  }
  if (this->GetMovingMask())
  {
    request.movingMask = ocl::DescribeForRegistration<MaskImageType>(this->GetMovingMask());
  }
  for (const auto & point : m_FixedLandmarks)
  {
    request.fixedLandmarks.push_back(ocl::ToCoordinates(point));
  }
  for (const auto & point : m_MovingLandmarks)
  {
    request.movingLandmarks.push_back(ocl::ToCoordinates(point));
  }
  if (m_InitialTransform)
  {
    request.initialTransform = ocl::DescribeParts(*m_InitialTransform);
  }
  return request;
}

template <typename TFixedImage, typename TMovingImage>
void
OclDenseRegistrationMethod<TFixedImage, TMovingImage>::GenerateData()
{
  m_ForwardField = m_InverseField = nullptr;
  m_Transform = m_InverseTransform = nullptr;
  m_AffineTransform = nullptr;
  m_Quality = {};

  std::vector<double> background;
  {
    ocl::Job               job(this->GetNameOfClass());
    const ocl::DenseResult result =
      ocl::RegisterDensely(job, this->MakeRequest(), [this](const ocl::DenseStatus & status) { this->Report(status); });
    job.Finish();
    this->TakeResult(result);
    background = result.background;
  }
  this->Resample(background);
  for (const std::string & warning : m_Quality.Warnings)
  {
    itkWarningMacro(<< warning);
  }
  this->UpdateProgress(1);
}

template <typename TFixedImage, typename TMovingImage>
void
OclDenseRegistrationMethod<TFixedImage, TMovingImage>::Report(const ocl::DenseStatus & status)
{
  m_Status = status;
  if (status.iteration == 0)
  {
    this->InvokeEvent(MultiResolutionIterationEvent());
  }
  this->InvokeEvent(IterationEvent());
  ocl::ReportProgressOrAbort(*this, status.progress);
}

template <typename TFixedImage, typename TMovingImage>
void
OclDenseRegistrationMethod<TFixedImage, TMovingImage>::TakeResult(const ocl::DenseResult & result)
{
  m_ForwardField = ocl::AdoptField<FieldType>(result.forward.vectors, *this->GetFixedImage());
  m_InverseField = ocl::AdoptField<FieldType>(result.inverse.vectors, *this->GetMovingImage());
  m_Transform = FieldTransformType::New();
  m_Transform->SetDisplacementField(m_ForwardField);
  m_InverseTransform = FieldTransformType::New();
  m_InverseTransform->SetDisplacementField(m_InverseField);

  typename AffineTransformType::MatrixType matrix;
  for (unsigned int row = 0; row < ImageDimension; ++row)
  {
    std::copy_n(result.affine.matrix[row].begin(), ImageDimension, matrix[row]);
  }
  m_AffineTransform = AffineTransformType::New();
  m_AffineTransform->SetMatrix(matrix);
  m_AffineTransform->SetOffset(typename AffineTransformType::OffsetType(result.affine.offset.data()));
  m_Quality = result.quality;
}

template <typename TFixedImage, typename TMovingImage>
void
OclDenseRegistrationMethod<TFixedImage, TMovingImage>::Resample(const std::vector<double> & background)
{
  // A graft shares the pixels wherever they are, and keeps the filter out of the moving image's pipeline.
  const MovingImageType &                 moving = *this->GetMovingImage();
  const typename MovingImageType::Pointer input = static_cast<MovingImageType *>(moving.CreateAnother().GetPointer());
  input->Graft(&moving);

  using Pixel = typename MovingImageType::PixelType;
  using Traits = DefaultConvertPixelTraits<Pixel>;
  const unsigned int components = ocl::LayoutOf(moving).components;
  Pixel              outside{};
  NumericTraits<Pixel>::SetLength(outside, components);
  for (unsigned int component = 0; component < components; ++component)
  {
    Traits::SetNthComponent(component, outside, static_cast<typename Traits::ComponentType>(background[component]));
  }

  const auto resampler = OclResampleImageFilter<MovingImageType, MovingImageType, double, float>::New();
  resampler->SetInput(input);
  resampler->SetTransform(m_Transform);
  resampler->SetOutputParametersFromImage(m_ForwardField);
  resampler->SetDefaultPixelValue(outside);
  m_OutputStaysOnDevice ? ocl::UpdateOnDevice(*resampler->GetOutput()) : resampler->Update();
  this->GraftOutput(resampler->GetOutput());
}

template <typename TFixedImage, typename TMovingImage>
void
OclDenseRegistrationMethod<TFixedImage, TMovingImage>::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  os << indent << "Model: " << m_Model << std::endl;
  os << indent << "Metric: " << m_Metric << std::endl;
  os << indent << "Smoothness: " << m_Smoothness << std::endl;
  os << indent << "Effort: " << m_Effort << std::endl;
  os << indent << "ChannelWeights: " << m_ChannelWeights.size() << std::endl;
  os << indent << "Landmarks: " << m_FixedLandmarks.size() << std::endl;
  itkPrintSelfObjectMacro(InitialTransform);
  itkPrintSelfObjectMacro(AffineTransform);
}
} // namespace itk

#endif
