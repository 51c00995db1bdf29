// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef test_elastix_Cases_h
#define test_elastix_Cases_h

#include "Images.h"

#include "itkOclParameterMap.h"

namespace itk::ocl::elastix_test
{
/** Debian's elastix 5.0.1 lacks some components of the current release. */
enum class Release : std::uint8_t
{
  Debian,
  CurrentOnly
};

/** The names of the made-up registration results that this release of transformix is needed for. */
std::vector<std::string>
CaseNames(Release release);

/** Fills a new folder with moving.mha, points.txt and a chain, and returns the chain's last file. */
fs::path
WriteCase(const std::string & name, unsigned int dimension, const fs::path & folder);

/** Points in and around the grid. */
void
SavePoints(const fs::path & file, const AnyGrid & grid);
} // namespace itk::ocl::elastix_test

#endif
