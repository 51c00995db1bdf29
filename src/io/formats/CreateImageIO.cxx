// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/formats/CreateImageIO.h"

#include "itkImageIOFactory.h"
#include "itkImageIOFactoryRegisterManager.h"

namespace itk::ocl::io
{
ImageIOBase::Pointer
CreateImageIO(const std::filesystem::path & file, IOFileModeEnum mode)
{
  return ImageIOFactory::CreateImageIO(file.c_str(), mode);
}
} // namespace itk::ocl::io
