// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "ProgramTest.h"
#include "StockItk.h"

namespace itk::ocl::apps_test
{
using DicomFolder = ProgramTest;

TEST_F(DicomFolder, SlicesAreStackedByPosition)
{
  WriteNoise("noise.mha", { 12, 10, 6 });
  WriteDicomSeries("noise.mha", "series");
  ASSERT_TRUE(Succeeds("smooth series out.mha --sigma 2 --pixel-type float32"));
  EXPECT_TRUE(Match(ReadWithItk("out.mha"), SmoothWithItk("noise.mha", { 2, 2, 2 }), 1e-5 * NoiseRange));
}

TEST_F(DicomFolder, AMissingSliceOrASecondSeriesIsRefused)
{
  WriteNoise("noise.mha", { 12, 10, 6 });
  WriteDicomSeries("noise.mha", "series");
  std::filesystem::remove("series/3.dcm");
  ExpectRefusal("smooth series out.mha --sigma 2", "not evenly spaced");

  WriteDicomSeries("noise.mha", "other", "1.2.3.5");
  std::filesystem::copy("other/3.dcm", "series");
  ExpectRefusal("smooth series out.mha --sigma 2", "2 DICOM series");
}
} // namespace itk::ocl::apps_test
