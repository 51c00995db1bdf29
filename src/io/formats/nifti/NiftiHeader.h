// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_formats_nifti_NiftiHeader_h
#define src_io_formats_nifti_NiftiHeader_h

#include <PrefixedNifti2.h>

#include <filesystem>
#include <memory>
#include <optional>

namespace itk::ocl::io
{
/** The files of one image. They are the same file for .nii. */
struct NiftiFiles
{
  std::filesystem::path Header;
  std::filesystem::path Pixels;
  bool                  IsCompressed{}; ///< By the name.
};

/** The files that a name stands for, or nothing if its extension is not NIfTI's. */
std::optional<NiftiFiles>
NameNiftiFiles(const std::filesystem::path & name);

/** As NameNiftiFiles(), but only one file of a pair may be compressed. */
std::optional<NiftiFiles>
FindNiftiFiles(const std::filesystem::path & name);

/** Whether the file starts with a header of version 1 or 2, and not with Analyze's. */
bool
HasNiftiHeader(const std::filesystem::path & file);

/** A header of either version, in libnifti2's common form. It holds no pixels and no file names. */
using NiftiHeader = std::unique_ptr<nifti_image, void (*)(nifti_image *)>;

/** Throws if the file of pixels is too small for the header. Axes that the image lacks have the size 1. */
NiftiHeader
ReadNiftiHeader(const NiftiFiles & files);

/** The bytes that go before the pixels: of version 1 if that can hold the sizes, and otherwise of version 2. */
std::string
EncodeNiftiHeader(nifti_image header, bool isOneFile);
} // namespace itk::ocl::io

#endif
