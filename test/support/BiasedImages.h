// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_test_support_BiasedImages_h
#define OclImaging_test_support_BiasedImages_h

#include "support/Images.h"

namespace test
{
/** Three noisy tissues in an ellipsoid, on a dark background, under a smooth bias. The values are whole, and at
 * least 1.
 */
std::vector<float>
MakeBiasedValues(Random & random, const ocl::Region & region);

template <typename TImage>
typename TImage::Pointer
MakeBiasedImage(Random & random, const Shape & shape)
{
  auto                     image = MakeImage<TImage>(random, shape, 1);
  const std::vector<float> values = MakeBiasedValues(random, shape.region);
  std::copy(values.begin(), values.end(), image->GetBufferPointer());
  return image;
}
} // namespace test

#endif
