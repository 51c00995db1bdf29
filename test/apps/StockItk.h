// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef test_apps_StockItk_h
#define test_apps_StockItk_h

#include <gtest/gtest.h>

#include <string>
#include <vector>

// Stock ITK's side of each comparison. It is all in one source file, so that ITK's templates are compiled once.
namespace itk::ocl::apps_test
{
/** The values of a noise file lie in [0, NoiseRange]. */
constexpr double NoiseRange = 255;

/** Writes whole-numbered seeded noise on an oblique grid with unequal spacings. `type` is as MetaImage spells it. */
void
WriteNoise(const std::string &      mhaFile,
           const std::vector<int> & size,
           const std::string &      type = "MET_FLOAT",
           int                      components = 1);

/** Rewrites a file of up to three dimensions with 8-bit pixels, in the format of the target's extension. */
void
ConvertWithItk(const std::string & source, const std::string & target, bool compress = false);

/** Writes each slice of a volume as `folder`/N.dcm, with numbers that run against the slices' positions. */
void
WriteDicomSeries(const std::string & source, const std::string & folder, const std::string & seriesUid = "1.2.3.4");

/** What ITK reads from the header: "3D scalar float". */
std::string
DescribeFile(const std::string & file);

/** One component of an image with its geometry, as values that a test can compare. */
struct Contents
{
  std::vector<std::size_t> Size; ///< Four axes.
  std::vector<double>      Geometry;
  std::vector<double>      Values;
};

Contents
ReadWithItk(const std::string & file, unsigned int component = 0);

/** Stock RecursiveGaussianImageFilter along each axis whose sigma is not 0. */
Contents
SmoothWithItk(const std::string & file, const std::vector<double> & sigmas, unsigned int component = 0);

/** The levels of a "standard", "recursive" or "generic" pyramid, from stock filters of the file's own dimension. */
std::vector<Contents>
PyramidWithItk(const std::string & file, const std::string & kind, unsigned int levels);

/** The same grid, and every value within the tolerance. */
::testing::AssertionResult
Match(const Contents & actual, const Contents & expected, double tolerance);
} // namespace itk::ocl::apps_test

#endif
