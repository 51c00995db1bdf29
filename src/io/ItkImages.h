// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_ItkImages_h
#define src_io_ItkImages_h

#include "io/AnyImage.h"

#include "itkImageBase.h"

#include <stdexcept>

namespace itk::ocl::io
{
/** An ITK image with no pixels allocated. Where `TImage` has more axes than `grid`, the extra ones hold one pixel. */
template <typename TImage>
typename TImage::Pointer
ImageOnGrid(const AnyGrid & grid)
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

/** An image of that very type as an ITK image, which must not outlive its pixels. */
template <typename TImage>
typename TImage::Pointer
ViewAsItkImage(const AnyImage & source, const AnyGrid & grid)
{
  auto         image = ImageOnGrid<TImage>(grid);
  auto * const pixels = reinterpret_cast<typename TImage::PixelType *>(const_cast<std::byte *>(source.GetBuffer()));
  image->GetPixelContainer()->SetImportPointer(pixels, source.GetNumberOfPixels());
  return image;
}

/** The grid of the image's buffered region. A lower `dimension` drops the axes that ToItkImage added. */
template <unsigned int VDimension>
AnyGrid
AnyGridOf(const ImageBase<VDimension> & image, std::size_t dimension = VDimension)
{
  const auto &              region = image.GetBufferedRegion();
  Point<double, VDimension> origin;
  image.TransformIndexToPhysicalPoint(region.GetIndex(), origin);

  AnyGrid grid;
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

/** Shares the pixels of the buffered region. Few formats know matrices, so those become vectors, as in transformix. */
template <typename TImage>
AnyImage
FromItkImage(TImage & image)
{
  const Layout layout = LayoutOf(image);
  return { AnyGridOf(image),
           { layout.type, layout.components, layout.components > 1 ? IOPixelEnum::VECTOR : IOPixelEnum::SCALAR },
           { reinterpret_cast<std::byte *>(image.GetBufferPointer()),
             [owner = LightObject::Pointer(image.GetPixelContainer())](std::byte *) {} } };
}
} // namespace itk::ocl::io

#endif
