// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_dense_IntensityRange_h
#define OclImaging_registration_dense_IntensityRange_h

#include "registration/dense/Workbench.h"

#include <cmath>

namespace itk::ocl::dense
{
/** What one channel's values mean. */
struct IntensityRange
{
  /** All but the outliers lie between these. They are equal if the channel is constant. */
  double low{};
  double high{};

  /** Lower values are the padding round a CT's field of view. */
  double floor{ -HUGE_VAL };

  double background{};
};

/** One for each component, from a lattice of voxels. The mask lies on the image's grid, or does not exist. */
std::vector<IntensityRange>
FindIntensityRanges(const Workbench & bench, const StoredVolume & image, const StoredVolume & mask);

/** The value below which the given share of the values lies. It reorders them. */
double
FindQuantile(std::vector<float> & values, double share);
} // namespace itk::ocl::dense

#endif
