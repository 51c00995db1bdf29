// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_DicomSeries_h
#define src_io_DicomSeries_h

#include "io/DicomFile.h"

#include <functional>

namespace itk::ocl::io
{
/** Joins the slices of the folder's one series, which `readFile` reads.
 *
 * Throws if a slice is damaged, or unless the slices are alike and evenly spaced. Other files are passed over.
 */
AnyImage
ReadDicomSeries(const std::filesystem::path &                                  folder,
                const std::function<AnyImage(const std::filesystem::path &)> & readFile);

/** The first image of the folder, in the order of the names, that `isWanted`. Passes over any file that is damaged. */
std::optional<DicomFile>
FindDicomImage(const std::filesystem::path & folder, const std::function<bool(const DicomFile &)> & isWanted);

/** Whether the file is a DICOM image whose folder holds a slice of the same series at another position. */
bool
IsSliceOfSeries(const std::filesystem::path & file);
} // namespace itk::ocl::io

#endif
