// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_SharedTypes_h
#define OclImaging_registration_SharedTypes_h

#include "mapping/Voxels.h"

namespace itk::ocl::reg
{
using float4 = cl_float4;
using int4 = cl_int4;
#include "kernels/registration/SharedTypes.cl"

inline AffineMap
ToAffineMap(const Affine & map)
{
  const auto column = [&rows = map.matrix](int axis) {
    return ToFloat4({ rows[0][axis], rows[1][axis], rows[2][axis] });
  };
  return { { column(0), column(1), column(2), ToFloat4({ map.offset[0], map.offset[1], map.offset[2] }) } };
}
} // namespace itk::ocl::reg

#endif
