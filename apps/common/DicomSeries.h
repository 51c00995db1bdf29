// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_common_DicomSeries_h
#define apps_common_DicomSeries_h

#include "common/AnyImage.h"

#include <filesystem>

namespace itk::ocl::apps
{
/** The files of the folder's series, in the order of their positions. Throws unless there is exactly one series. */
std::vector<std::string>
ListDicomSeries(const std::filesystem::path & folder);

/** Joins two or more 3D images of one slice each. Throws unless they are alike and evenly spaced. */
AnyImage
StackSlices(const std::vector<AnyImage> & slices);
} // namespace itk::ocl::apps

#endif
