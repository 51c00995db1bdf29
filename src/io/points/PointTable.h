// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_points_PointTable_h
#define src_io_points_PointTable_h

#include "io/points/PointFile.h"

namespace itk::ocl::io
{
/** A table with a point in each row. Rewriting changes only the cells of the coordinates.
 *
 * `text` is the result of NormalizeText(). In Slicer's .fcsv, which `isFiducials` asks for, the coordinates follow the
 * first column, and are in RAS unless a comment says otherwise. */
PointFile
ParsePointTable(std::string text, const PointSource & source, bool isFiducials);
} // namespace itk::ocl::io

#endif
