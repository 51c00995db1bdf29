// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclRegistrationMethod_hxx
#define itkOclRegistrationMethod_hxx

#include "itkOclRegistrationMethod.h"

#include "detail/itkOclDeviceScope.h"
#include "detail/itkOclDispatcher.h"
#include "detail/itkOclRegistrationInputs.h"
#include "itkOclTransformix.h"

namespace itk
{
template <typename TFixedImage, typename TMovingImage>
OclRegistrationMethod<TFixedImage, TMovingImage>::OclRegistrationMethod()
{
  this->SetPrimaryInputName("FixedImage0");
  this->AddRequiredInputName("FixedImage0");
  this->AddRequiredInputName("MovingImage0");
}

template <typename TFixedImage, typename TMovingImage>
void
OclRegistrationMethod<TFixedImage, TMovingImage>::SetCorrespondingPoints(const PointListType & fixedPoints,
                                                                         const PointListType & movingPoints)
{
  const auto toFile = [](const PointListType & points) {
    OclPointFile file;
    for (const auto & point : points)
    {
      file.Points.emplace_back(point.begin(), point.end());
    }
    return file;
  };
  m_Request.fixedPoints = toFile(fixedPoints);
  m_Request.movingPoints = toFile(movingPoints);
  this->Modified();
}

template <typename TFixedImage, typename TMovingImage>
auto
OclRegistrationMethod<TFixedImage, TMovingImage>::GetCorrespondingPoints() const
  -> std::pair<PointListType, PointListType>
{
  const auto toPoints = [](const OclPointFile & file) {
    PointListType points;
    for (const std::vector<double> & point : file.Points)
    {
      points.emplace_back(point.data());
    }
    return points;
  };
  return { toPoints(m_Request.fixedPoints), toPoints(m_Request.movingPoints) };
}

template <typename TFixedImage, typename TMovingImage>
void
OclRegistrationMethod<TFixedImage, TMovingImage>::UpdateOutputData(DataObject * output)
{
  // An observer of the end may read the output in any way.
  m_OutputStaysOnDevice = ocl::ImageRequest::AcceptsDevice(output) && !this->HasObserver(EndEvent());
  ocl::Dispatcher(*this).Update(output, [this, output] { this->Superclass::UpdateOutputData(output); });
}

template <typename TFixedImage, typename TMovingImage>
auto
OclRegistrationMethod<TFixedImage, TMovingImage>::GetTransformParameterMaps() const -> const ParameterMapListType &
{
  if (m_Transform && m_TransformParameterMaps.empty())
  {
    itkExceptionMacro("The initial transform is not linear, so there are no maps for it. Use GetTransform(), or give "
                      "the initial transform with SetInitialTransformChain().");
  }
  return m_TransformParameterMaps;
}

template <typename TFixedImage, typename TMovingImage>
void
OclRegistrationMethod<TFixedImage, TMovingImage>::GenerateOutputInformation()
{
  this->GetOutput()->CopyInformation(this->GetPrimaryInput());
}

template <typename TFixedImage, typename TMovingImage>
void
OclRegistrationMethod<TFixedImage, TMovingImage>::GenerateData()
{
  m_Transform = nullptr;
  m_TransformParameterMaps.clear();

  ocl::RegistrationRequest request = m_Request;
  if (request.maps.empty())
  {
    request.maps = { OclDefaultParameterMap("translation"),
                     OclDefaultParameterMap("affine"),
                     OclDefaultParameterMap("bspline") };
  }
  request.fixed = ocl::DescribeNumberedInputs<FixedImageType>(*this, "FixedImage");
  request.moving = ocl::DescribeNumberedInputs<MovingImageType>(*this, "MovingImage");
  request.fixedMasks = ocl::DescribeNumberedInputs<MaskImageType>(*this, "FixedMask");
  request.movingMasks = ocl::DescribeNumberedInputs<MaskImageType>(*this, "MovingMask");
  request.initialTransform = m_InitialTransform;
  for (const std::string & name : ocl::Registrar::ListRigidityImages(request.maps))
  {
    if (const RigidityImageType * const image = this->GetRigidityImage(name))
    {
      request.rigidityImages[name] = ocl::DescribeForRegistration<RigidityImageType>(image);
    }
  }

  ocl::Registrar         registrar(request);
  std::size_t            warned = 0;
  const ocl::DeviceScope scope(ocl::Registrar::FindDevice(request.maps));
  registrar.Run([&](ocl::Registrar::Event event) {
    for (; warned < registrar.GetWarnings().size(); ++warned)
    {
      itkWarningMacro(<< registrar.GetWarnings()[warned]);
    }
    this->Report(registrar, event);
  });

  if constexpr (ImageDimension == 4)
  {
    m_Transform = OutputTransformType::New();
    m_Transform->AddTransform(static_cast<InitialTransformType *>(registrar.GetTransform().GetPointer()));
  }
  else
  {
    m_Transform =
      static_cast<OutputTransformType *>(OclMakeCompositeTransform({ registrar.GetTransform() }).GetPointer());
  }
  if (const auto initialMaps = registrar.GetInitialMaps())
  {
    m_TransformParameterMaps = *initialMaps;
    m_TransformParameterMaps.insert(
      m_TransformParameterMaps.end(), registrar.GetTransformMaps().begin(), registrar.GetTransformMaps().end());
  }
  this->Resample(request.maps.back());
  this->UpdateProgress(1);
}

template <typename TFixedImage, typename TMovingImage>
void
OclRegistrationMethod<TFixedImage, TMovingImage>::Report(const ocl::Registrar & registrar, ocl::Registrar::Event event)
{
  m_Status = registrar.GetStatus();
  if (event == ocl::Registrar::Event::LevelStart)
  {
    this->InvokeEvent(MultiResolutionIterationEvent());
  }
  if (event == ocl::Registrar::Event::Iteration)
  {
    this->InvokeEvent(IterationEvent());
  }
  // The resampling is still to come.
  ocl::ReportProgressOrAbort(*this, 0.95 * m_Status.progress);
}

template <typename TFixedImage, typename TMovingImage>
void
OclRegistrationMethod<TFixedImage, TMovingImage>::Resample(const OclParameterMap & lastMap)
{
  const OclTransformix<ImageDimension> transformix(*m_Transform, *this->GetFixedImage(), lastMap);
  if (m_OutputStaysOnDevice)
  {
    this->GraftOutput(transformix.ResampleImageOnDevice(*this->GetMovingImage()));
  }
  else
  {
    this->GraftOutput(transformix.ResampleImage(*this->GetMovingImage()));
  }
}

template <typename TFixedImage, typename TMovingImage>
void
OclRegistrationMethod<TFixedImage, TMovingImage>::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  for (const OclParameterMap & map : m_Request.maps)
  {
    os << indent << "ParameterMap:" << std::endl << map.Format();
  }
  os << indent << "CorrespondingPoints: " << m_Request.fixedPoints.Points.size() << std::endl;
  itkPrintSelfObjectMacro(InitialTransform);
  itkPrintSelfObjectMacro(Transform);
}
} // namespace itk

#endif
