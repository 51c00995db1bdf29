// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_MovingImage_h
#define src_io_MovingImage_h

#include "io/AnyTransformix.h"

namespace itk::ocl::io
{
enum class ImageContent : std::uint8_t
{
  Intensities, ///< Resampled as the map says.
  Labels       ///< Each value is copied in its own type, and those outside are 0, whatever the map says.
};

/** An image that is to follow the result of a registration, with all its channels and frames. */
class MovingImage
{
public:
  /** `name` is for messages, with its quotation marks. */
  MovingImage(AnyImage image, std::string name, ImageContent content = ImageContent::Intensities);

  const AnyImage &
  GetImage() const
  {
    return m_Image;
  }

  /** Of the result for a chain with that output grid. */
  AnyGrid
  GetResultGrid(const AnyGrid & fixed) const;

  /** Of the result for a chain with that last map. Labels keep their type if ResultImagePixelType cannot hold them. */
  PixelFormat
  GetResultFormat(const OclParameterMap & map) const;

  /** Warns if it looks like labels, and the map would interpolate between them. `cure` ends the message. */
  void
  WarnIfLabelsAreMixed(const OclParameterMap & map, const std::string & cure) const;

  /** The image on the chain's output grid. Warns of values that are lost, and of a result with no overlap. */
  AnyImage
  Apply(const OclTransformChain & chain, const AnyTransformix::FilterCallback & callback = {}) const;

private:
  AnyImage     m_Image;
  std::string  m_Name;
  ImageContent m_Content;
};
} // namespace itk::ocl::io

#endif
