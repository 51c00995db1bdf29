// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "DicomSlice.h"
#include "FormatTest.h"
#include "StockItk.h"

#include "itkGDCMSeriesFileNames.h"

#include <cmath>

namespace itk::ocl::apps_test
{
namespace
{
namespace fs = std::filesystem;
using DicomOutput = ProgramTest;

/** With stock ITK's choice and order of the slices. */
Decoded
DecodeSeriesWithItk(const std::string & folder)
{
  const auto scanner = GDCMSeriesFileNames::New();
  scanner->SetDirectory(folder);
  const std::vector<std::string> files = scanner->GetInputFileNames();
  Decoded                        volume = DecodeWithItk(files.at(0));
  for (std::size_t i = 1; i < files.size(); ++i)
  {
    const Decoded slice = DecodeWithItk(files[i]);
    volume.Values.insert(volume.Values.end(), slice.Values.begin(), slice.Values.end());
    volume.Spacing.at(2) = std::hypot(slice.Origin[0] - volume.Origin[0],
                                      slice.Origin[1] - volume.Origin[1],
                                      slice.Origin[2] - volume.Origin[2]) /
                           i;
  }
  volume.Size.at(2) = files.size();
  return volume;
}

TEST_F(DicomOutput, WholeNumbersAndTheGridAreExact)
{
  WriteNoise("noise.mha", { 7, 5, 4 });
  Encode(MakeRamp({ 7, 5, 4 }, { ScalarType::Int16 }), "signed.mha");
  Encode(MakeRamp({ 7, 5, 4 }, { ScalarType::UInt32 }), "labels.mha");
  Encode(MakeRamp({ 7, 5, 3 }, { ScalarType::UInt8, 3, IOPixelEnum::RGB }), "colour.mha");
  for (const std::string name : { "noise", "signed", "labels", "colour" })
  {
    SCOPED_TRACE(name);
    const std::string file = name + ".mha";
    ASSERT_TRUE(Succeeds("smooth --sigma 0 " + file + " out/"));
    const Decoded expected = DecodeWithItk(file);
    const Decoded found = DecodeSeriesWithItk("out");
    EXPECT_EQ(found.Size, expected.Size);
    EXPECT_EQ(found.Values, expected.Values);
    EXPECT_TRUE(AreNear(found.Spacing, expected.Spacing));
    EXPECT_TRUE(AreNear(found.Origin, expected.Origin));
    EXPECT_TRUE(AreNear(found.Direction, expected.Direction));
  }
}

TEST_F(DicomOutput, FractionsAreScaledWithOneWarning)
{
  WriteNoise("in.mha", { 7, 5, 4 });
  ASSERT_TRUE(Succeeds("smooth in.mha out.mha --sigma 1"));
  const Outcome outcome = Itkocl("smooth in.mha out.dcm --sigma 1");
  EXPECT_EQ(outcome.Status, 0);
  EXPECT_TRUE(Mentions(outcome.Errors, { "warning: 'out.dcm': DICOM holds whole numbers" }));
  EXPECT_EQ(outcome.Errors.find('\n') + 1, outcome.Errors.size());

  const std::vector<double> expected = DecodeWithItk("out.mha").Values;
  const std::vector<double> found = DecodeSeriesWithItk("out.dcm").Values;
  ASSERT_EQ(found.size(), expected.size());
  for (std::size_t i = 0; i < found.size(); ++i)
  {
    ASSERT_NEAR(found[i], expected[i], NoiseRange / 65535 / 2);
  }
}

TEST_F(DicomOutput, ALeftHandedGridKeepsItsPlace)
{
  Save("in.mha",
       "NDims = 3\nDimSize = 2 1 3\nElementSpacing = 1 1 2\nTransformMatrix = 1 0 0 0 1 0 0 0 -1\n"
       "ElementType = MET_UCHAR\nElementDataFile = LOCAL\n\1\2\3\4\5\6");
  ASSERT_TRUE(Succeeds("smooth in.mha out/ --sigma 0"));
  const Decoded found = DecodeSeriesWithItk("out");
  EXPECT_EQ(found.Values, (std::vector<double>{ 5, 6, 3, 4, 1, 2 }));
  EXPECT_TRUE(AreNear(found.Origin, { 0, 0, -4 }));
}

TEST_F(DicomOutput, OnlyAnEarlierResultIsReplaced)
{
  SaveDicomSlices("series", 3);
  WriteNoise("in.mha", { 7, 5, 4 });
  ExpectRefusal("smooth in.mha series/ --sigma 0", "the folder holds other DICOM images, such as 'IM0'");

  ASSERT_TRUE(Succeeds("smooth in.mha out/ --sigma 0"));
  ExpectRefusal("smooth out out/ --sigma 0", "the input is stored in it");
  Save("out/notes.txt", "mine");
  ASSERT_TRUE(Succeeds("smooth series out --sigma 0"));
  EXPECT_EQ(DecodeSeriesWithItk("out").Size, (std::vector<std::size_t>{ 12, 10, 3 }));
  EXPECT_FALSE(fs::exists("out/slice0004.dcm"));
  EXPECT_EQ(Load("out/notes.txt"), "mine");
}

TEST_F(DicomOutput, WhatASeriesCannotHoldIsRefused)
{
  WriteNoise("frames.mha", { 4, 4, 4, 2 });
  WriteNoise("vectors.mha", { 4, 4, 4 }, "MET_FLOAT", 3);
  ExpectRefusal("smooth frames.mha out/ --sigma 0", "a DICOM series has two or three axes");
  ExpectRefusal("smooth vectors.mha out/ --sigma 0", "a DICOM series has grey or RGB pixels");
  WriteNoise("in.mha", { 256, 256, 2 });
  ExpectRefusal("smooth in.mha out/ --sigma 0", "File too large", 1, "ulimit -f 64;");
}

TEST_F(DicomOutput, OneFileStaysOneFileWhereItCan)
{
  Encode(MakeRamp({ 7, 5, 4 }, { ScalarType::UInt16 }), "in.mha");
  ASSERT_EQ(Itkocl("smooth in.mha out.dcm --sigma 0").Status, 0);
  EXPECT_EQ(DecodeWithItk("out.dcm").Values, DecodeWithItk("in.mha").Values);
}
} // namespace
} // namespace itk::ocl::apps_test
