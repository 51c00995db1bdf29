// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "itkOclTransformFile.h"

#include "elastix/files/TextFile.h"

#include "itkImage.h"
#include "itkImageFileReader.h"
#include "itkImageIOFactory.h"

namespace itk
{
namespace
{
template <unsigned int VDimension>
DataObject::Pointer
ReadField(const std::filesystem::path & file)
{
  const auto reader = ImageFileReader<Image<Vector<double, VDimension>, VDimension>>::New();
  reader->SetFileName(file.string());
  reader->Update();
  DataObject::Pointer field = reader->GetOutput();
  field->DisconnectPipeline();
  return field;
}
} // namespace

DataObject::Pointer
OclReadDisplacementField(const std::filesystem::path & file)
{
  ocl::elx::RequireReadable(file);
  const auto io = ImageIOFactory::CreateImageIO(file.string().c_str(), IOFileModeEnum::ReadMode);
  if (!io)
  {
    throw OclFileError(file, 0, "no image format that this program has registered with ITK can read the file");
  }
  try
  {
    io->SetFileName(file.string());
    io->ReadImageInformation();
    const unsigned int dimension = io->GetNumberOfDimensions();
    if (dimension == io->GetNumberOfComponents() && (dimension == 2 || dimension == 3))
    {
      return dimension == 2 ? ReadField<2>(file) : ReadField<3>(file);
    }
  }
  catch (const ExceptionObject & error)
  {
    throw OclFileError(file, 0, error.GetDescription());
  }
  throw OclFileError(file, 0, "a displacement field needs 2 components in 2D, or 3 in 3D");
}
} // namespace itk
