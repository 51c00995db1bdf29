// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_bindings_Transform_h
#define OclImaging_bindings_Transform_h

#include "itkOclParameterMap.h"
#include "itkOclTransformChain.h"

namespace itk::ocl::python
{
/** From points of the fixed image to points of the moving image, in LPS. */
struct Transform
{
  OclAnyTransform::Pointer Map;
};

using PlainMaps = std::vector<OclParameterMap::PlainMap>;

/** It may read the files that the maps name. */
OclTransformChain
MakeChain(const PlainMaps & maps);
} // namespace itk::ocl::python

#endif
