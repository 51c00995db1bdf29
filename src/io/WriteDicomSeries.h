// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_WriteDicomSeries_h
#define src_io_WriteDicomSeries_h

#include "io/AnyImage.h"
#include "io/ImageFiles.h"

namespace itk::ocl::io
{
/** Throws, with the reason, unless a series can hold such an image. */
void
RequireFitForDicomSeries(const AnyGrid & grid, const PixelFormat & format);

/** The slices of a series that WriteDicomSeries() has put there before. Throws if the folder holds any other images in
 * DICOM, which would mix with a new series. */
PathList
FindOwnSlices(const std::filesystem::path & folder);

/** Writes one file for each slice into an existing folder, and warns if values have to be rounded.
 *
 * The slices go in the order in which readers stack them, so a left-handed grid is reversed.
 */
void
WriteDicomSeries(const AnyImage & image, const std::filesystem::path & folder, const ImageSources & sources);
} // namespace itk::ocl::io

#endif
