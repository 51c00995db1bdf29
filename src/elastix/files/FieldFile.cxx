// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "itkOclTransformFile.h"

#include "elastix/files/FieldFile.h"
#include "elastix/files/TextFile.h"
#include "itkImage.h"
#include "itkImageFileReader.h"
#include "itkImageIOFactory.h"

#include <algorithm>
#include <cmath>

namespace itk
{
namespace
{
template <unsigned int VDimension>
DataObject::Pointer
ReadVectors(ImageIOBase & io)
{
  using FieldType = Image<Vector<double, VDimension>, VDimension>;
  const auto reader = ImageFileReader<FieldType>::New();
  reader->SetImageIO(&io);
  reader->SetFileName(io.GetFileName());
  reader->Update();
  const typename FieldType::Pointer field = reader->GetOutput();
  field->DisconnectPipeline();

  // The reader drops the whole direction when it drops an axis of one pixel.
  auto direction = field->GetDirection();
  for (unsigned int axis = 0; axis < VDimension; ++axis)
  {
    for (unsigned int row = 0; row < VDimension; ++row)
    {
      direction(row, axis) = io.GetSpacing(axis) < 0 ? -io.GetDirection(axis)[row] : io.GetDirection(axis)[row];
    }
  }
  field->SetDirection(direction);

  const double * const values = field->GetBufferPointer()->GetDataPointer();
  if (!std::all_of(values, values + field->GetPixelContainer()->Size() * VDimension, [](double value) {
        return std::abs(value) <= OclFileLimits::Magnitude;
      }))
  {
    throw std::invalid_argument("the field holds a displacement that is not a finite number");
  }
  return field.GetPointer();
}
} // namespace

DataObject::Pointer
ocl::elx::ReadField(ImageIOBase & io)
{
  const unsigned int components = io.GetNumberOfComponents();
  unsigned int       dimension = io.GetNumberOfDimensions();
  while (dimension > std::max(components, 2U) && io.GetDimensions(dimension - 1) == 1)
  {
    --dimension;
  }
  if (dimension != components || dimension < 2 || dimension > 3 || io.GetPixelType() == IOPixelEnum::RGB)
  {
    throw std::invalid_argument("a displacement field needs vectors of 2 components in 2D, or 3 in 3D, but this " +
                                std::to_string(dimension) + "D image has pixels of " + std::to_string(components));
  }
  return dimension == 2 ? ReadVectors<2>(io) : ReadVectors<3>(io);
}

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
    return ocl::elx::ReadField(*io);
  }
  catch (const ExceptionObject & error)
  {
    throw OclFileError(file, 0, error.GetDescription());
  }
  catch (const std::invalid_argument & error)
  {
    throw OclFileError(file, 0, error.what());
  }
}
} // namespace itk
