// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclResidentField_h
#define itkOclResidentField_h

#include "detail/itkOclImageLayout.h"
#include "detail/itkOclStoredVolume.h"

namespace itk::ocl
{
/** An OclImage on the grid, whose pixels are the displacements on the device, or a copy of those on the host. */
template <typename TField>
typename TField::Pointer
AdoptField(const StoredVolume & vectors, const ImageBase<TField::ImageDimension> & grid)
{
  auto field = TField::New();
  field->CopyInformation(&grid);
  field->SetRegions(grid.GetLargestPossibleRegion());
  if (vectors.onHost)
  {
    field->Allocate();
    CopyFromHost(vectors, field->GetBufferPointer());
  }
  else
  {
    field->GetDataManager()->SetDeviceVolume({ LayoutOf(*field), vectors.buffer });
  }
  return field;
}
} // namespace itk::ocl

#endif
