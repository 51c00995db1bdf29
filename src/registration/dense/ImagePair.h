// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_dense_ImagePair_h
#define OclImaging_registration_dense_ImagePair_h

#include "detail/itkOclDenseRegistration.h"
#include "registration/dense/Foreground.h"

namespace itk::ocl::dense
{
/** What all the stages work on. */
struct ImagePair
{
  ImagePair(const Workbench & workbench, const DenseRequest & request);

  const Workbench &        bench;
  ImagePyramid             fixed;
  ImagePyramid             moving;
  std::vector<ChannelPair> channels;
  Foreground               fixedForeground;
  Foreground               movingForeground;
  std::vector<Coordinates> fixedLandmarks;
  std::vector<Coordinates> movingLandmarks;
};
} // namespace itk::ocl::dense

#endif
