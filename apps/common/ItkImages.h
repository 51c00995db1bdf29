// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_common_ItkImages_h
#define apps_common_ItkImages_h

#include "common/AnyImage.h"

#include "itkImageBase.h"

#include <stdexcept>

namespace itk::ocl::apps
{
/** An ITK image with no pixels allocated. Where `TImage` has more axes than `grid`, the extra ones hold one pixel. */
template <typename TImage>
typename TImage::Pointer
ImageOnGrid(const Grid & grid)
{
  if (grid.size() > TImage::ImageDimension)
  {
    throw std::runtime_error("an image of " + FormatSize(grid) + " pixels has more than " +
                             std::to_string(TImage::ImageDimension) + " dimensions");
  }

  auto image = TImage::New();
  auto size = TImage::SizeType::Filled(1);
  auto spacing = image->GetSpacing();
  auto origin = image->GetOrigin();
  auto direction = image->GetDirection();
  for (unsigned int column = 0; column < grid.size(); ++column)
  {
    size[column] = grid[column].Size;
    spacing[column] = grid[column].Spacing;
    origin[column] = grid[column].Origin;
    for (unsigned int row = 0; row < grid.size(); ++row)
    {
      direction(row, column) = grid[column].Direction[row];
    }
  }
  image->SetRegions(size);
  image->SetSpacing(spacing);
  image->SetOrigin(origin);
  image->SetDirection(direction);
  return image;
}

/** One component as a scalar ITK image. */
template <typename TImage>
typename TImage::Pointer
ToItkImage(const AnyImage & source, unsigned int component = 0)
{
  auto image = ImageOnGrid<TImage>(source.GetGrid());
  image->Allocate();
  source.GetComponent(component, image->GetBufferPointer());
  return image;
}

/** The grid of the image's buffered region. A lower `dimension` drops the axes that ToItkImage added. */
template <unsigned int VDimension>
Grid
GridOf(const ImageBase<VDimension> & image, std::size_t dimension = VDimension)
{
  const auto &              region = image.GetBufferedRegion();
  Point<double, VDimension> origin;
  image.TransformIndexToPhysicalPoint(region.GetIndex(), origin);

  Grid grid;
  for (unsigned int column = 0; column < dimension; ++column)
  {
    grid.push_back({ region.GetSize(column), image.GetSpacing()[column], origin[column], {} });
    for (unsigned int row = 0; row < dimension; ++row)
    {
      grid.back().Direction.push_back(image.GetDirection()(row, column));
    }
  }
  return grid;
}
} // namespace itk::ocl::apps

#endif
