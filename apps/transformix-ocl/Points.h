// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_transformix_ocl_Points_h
#define apps_transformix_ocl_Points_h

#include "cli/Flags.h"
#include "cli/Log.h"

#include "io/AnyImage.h"

#include "itkOclTransformChain.h"

namespace itk::ocl::apps
{
/** Contents by file name. */
using PointOutputs = std::map<std::string, std::string>;

/** Serves -def FILE and -definv FILE. `moving` is empty without -in. */
PointOutputs
MapPoints(const Flags & flags, const OclTransformChain & chain, const io::AnyGrid & moving, Log & log);
} // namespace itk::ocl::apps

#endif
