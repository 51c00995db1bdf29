// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_DicomSeries_h
#define src_io_DicomSeries_h

#include "io/AnyImage.h"

#include <filesystem>

namespace itk::ocl::io
{
/** The files of the folder's series, in the order of their positions. Throws unless there is exactly one series. */
std::vector<std::string>
ListDicomSeries(const std::filesystem::path & folder);

/** Joins two or more 3D images of one slice each. Throws unless they are alike and evenly spaced. */
AnyImage
StackSlices(const std::vector<AnyImage> & slices);
} // namespace itk::ocl::io

#endif
