// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclRegistrationInputs_h
#define itkOclRegistrationInputs_h

#include "detail/itkOclImageLayout.h"
#include "detail/itkOclRegistrationImage.h"
#include "detail/itkOclResidency.h"

#include "itkProcessObject.h"

#include <map>

/** \file
 * Describes the inputs of a registration method in the plain terms of the compiled engine. */
namespace itk::ocl
{
/** It has no pixels unless the whole image is buffered. */
template <typename TImage>
RegistrationImage
DescribeForRegistration(const SmartPointer<const TImage> & image)
{
  const Layout      layout = LayoutOf(*image);
  RegistrationImage described{ layout.type, TImage::ImageDimension, GridOf(*image) };
  described.components = layout.components;
  if (image->GetBufferedRegion() != image->GetLargestPossibleRegion())
  {
    return described;
  }
  const auto * const resident = dynamic_cast<const DeviceImage *>(image.GetPointer());
  if (!resident || !resident->GetDataManager() || !resident->GetDataManager()->IsAway())
  {
    described.pixels = image->GetBufferPointer();
    return described;
  }
  described.findOnDevice = [resident] {
    return resident->GetDataManager() ? resident->GetDataManager()->GetDeviceVolume() : Volume();
  };
  described.findOnHost = [image] {
    MoveToHost(image);
    return image->GetBufferPointer();
  };
  return described;
}

/** The inputs whose names are the role and then 0, 1 and so on. Throws if a number is left out. */
template <typename TImage>
std::vector<RegistrationImage>
DescribeNumberedInputs(ProcessObject & method, const std::string & role)
{
  const auto                                names = method.GetInputNames();
  const auto                                inputs = method.GetInputs();
  std::map<std::size_t, const DataObject *> numbered;
  for (std::size_t place = 0; place < names.size(); ++place)
  {
    if (inputs[place] && names[place].rfind(role, 0) == 0)
    {
      numbered[std::stoul(names[place].substr(role.size()))] = inputs[place];
    }
  }
  std::vector<RegistrationImage> images;
  for (const auto & [number, input] : numbered)
  {
    if (number != images.size())
    {
      itkGenericExceptionMacro(<< method.GetNameOfClass() << ": " << role << number << " is set, but not " << role
                               << images.size() << ". Number them from 0 with no gap.");
    }
    images.push_back(DescribeForRegistration<TImage>(static_cast<const TImage *>(input)));
  }
  return images;
}

/** Reports the progress, and throws ProcessAborted if an abort was asked for. */
inline void
ReportProgressOrAbort(ProcessObject & method, double progress)
{
  method.UpdateProgress(static_cast<float>(progress));
  if (method.GetAbortGenerateData())
  {
    ProcessAborted aborted(__FILE__, __LINE__);
    aborted.SetDescription(method.GetNameOfClass() + std::string(" was aborted on request."));
    throw aborted;
  }
}
} // namespace itk::ocl

#endif
