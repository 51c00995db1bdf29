// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_ElastixImages_h
#define src_io_ElastixImages_h

#include "io/AnyImage.h"
#include "itkOclParameterMap.h"

namespace itk::ocl::io
{
/** What a transform map says about the file of its result image. The constructor checks all of it. */
struct ResultSettings
{
  explicit ResultSettings(const OclParameterMap & map);

  std::string Name;
  std::string Extension; ///< With its dot.
  bool        IsCompressed{};
  ScalarType  Type{};
};

bool
IsColour(const PixelFormat & format);

/** For a registration. As in elastix, colour becomes luminance, here with a warning. Throws for pixels of any other
 * kind with several components. */
AnyImage
ToScalarImage(AnyImage image, const std::string & name);
} // namespace itk::ocl::io

#endif
