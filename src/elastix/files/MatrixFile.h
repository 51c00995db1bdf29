// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_elastix_MatrixFile_h
#define src_elastix_MatrixFile_h

#include "detail/itkOclGeometry.h"
#include "itkOclFileError.h"

// The plain text in which greedy, NiftyReg and FSL keep an affine map: a row of a homogeneous matrix on each line.
namespace itk::ocl::elx
{
/** Whether the file is a .csv or .tsv file, or text that starts with a number after any comments. */
OclImagingElastix_EXPORT bool
IsMatrixFile(const std::filesystem::path & file);

struct OclImagingElastix_EXPORT MatrixFile
{
  /** Throws OclFileError unless the matrix is 4x4 or 3x3, and affine. */
  static MatrixFile
  Read(const std::filesystem::path & file);

  unsigned int Dimension{};
  Affine       Map{ Affine::Identity() };
};
} // namespace itk::ocl::elx

#endif
