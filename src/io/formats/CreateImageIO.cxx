// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/formats/CreateImageIO.h"

#include "io/formats/nifti/Nifti2ImageIO.h"
#include "io/formats/tiff/TiffImageIO.h"

#include "itkImageIOFactory.h"
#include "itkImageIOFactoryRegisterManager.h"

namespace itk::ocl::io
{
ImageIOBase::Pointer
CreateImageIO(const std::filesystem::path & file, IOFileModeEnum mode)
{
  for (const ImageIOBase::Pointer & io :
       { ImageIOBase::Pointer(Nifti2ImageIO::New()), ImageIOBase::Pointer(TiffImageIO::New()) })
  {
    if (mode == IOFileModeEnum::ReadMode ? io->CanReadFile(file.c_str()) : io->CanWriteFile(file.c_str()))
    {
      return io;
    }
  }
  return ImageIOFactory::CreateImageIO(file.c_str(), mode);
}
} // namespace itk::ocl::io
