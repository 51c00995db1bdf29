// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclPointFile_h
#define itkOclPointFile_h

#include "itkOclFileError.h"

#include <vector>

namespace itk
{
/** \class OclPointFile
 * \brief elastix's list of points: the word "point" or "index", the number of points, and their coordinates.
 *
 * \ingroup OclImaging
 */
struct OclImagingElastix_EXPORT OclPointFile
{
  /** Throws OclFileError unless the file holds just as many points of this dimension as it announces. */
  static OclPointFile
  Read(const std::filesystem::path & file, unsigned int dimension);

  /** `file` is the name to give in errors. */
  static OclPointFile
  Parse(std::string contents, unsigned int dimension, const std::filesystem::path & file = {});

  bool                             AreIndices{};
  std::vector<std::vector<double>> Points;
};
} // namespace itk

#endif
