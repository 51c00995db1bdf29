// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_points_SlicerMarkups_h
#define src_io_points_SlicerMarkups_h

#include "io/points/PointFile.h"

namespace itk::ocl::io
{
/** The control points of 3D Slicer's .mrk.json. Rewriting keeps all other values, and their order. */
PointFile
ParseSlicerMarkups(const std::string & text, const PointSource & source);
} // namespace itk::ocl::io

#endif
