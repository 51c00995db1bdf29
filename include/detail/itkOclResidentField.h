// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclResidentField_h
#define itkOclResidentField_h

#include "itkOclImage.h"

namespace itk::ocl
{
/** An image on the grid, whose pixels are the displacements on the device. */
template <unsigned int VDimension>
auto
AdoptField(const Volume & vectors, const ImageBase<VDimension> & grid)
{
  auto field = OclImage<Vector<float, VDimension>, VDimension>::New();
  field->CopyInformation(&grid);
  field->SetRegions(grid.GetLargestPossibleRegion());
  field->GetDataManager()->SetDeviceVolume({ LayoutOf(*field), vectors.buffer });
  return field;
}
} // namespace itk::ocl

#endif
