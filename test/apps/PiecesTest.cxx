// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "ProgramTest.h"
#include "RunningProgram.h"
#include "StockItk.h"

#include "io/ReadImage.h"
#include "io/WriteImage.h"
#include "io/formats/GzipWriter.h"

#include <algorithm>

namespace itk::ocl::apps_test
{
namespace
{
/** Puts the option after the subcommand. */
std::string
Within(const std::string & memory, std::string command)
{
  return command.insert(command.find(' '), " --host-memory " + memory);
}

class InPieces : public ProgramTest
{
protected:
  /** Runs "`command` OUT" at once and within `memory`, and compares the results. */
  void
  ExpectResultOfOnePiece(const std::string & command,
                         const std::string & output,
                         const std::string & memory,
                         double              tolerance,
                         unsigned int        component = 0) const
  {
    SCOPED_TRACE(command + ' ' + output);
    const Outcome whole = Itkocl(command + " whole-" + output, "ITK_OCL_LOG=1");
    const Outcome pieces = Itkocl(Within(memory, command) + ' ' + output, "ITK_OCL_LOG=1");
    ASSERT_EQ(whole.Status, 0) << whole.Errors;
    ASSERT_EQ(pieces.Status, 0) << pieces.Errors;
    const auto countRuns = [](const Outcome & run) { return std::count(run.Errors.begin(), run.Errors.end(), '\n'); };
    EXPECT_GT(countRuns(pieces), countRuns(whole) + 2);
    EXPECT_EQ(DescribeFile(output), DescribeFile("whole-" + output));
    EXPECT_TRUE(Match(ReadWithItk(output, component), ReadWithItk("whole-" + output, component), tolerance));
  }

  static void
  SaveRotation()
  {
    Save("turn.tfm",
         "#Insight Transform File V1.0\nTransform: Euler3DTransform_double_3_3\n"
         "Parameters: 0.7 -0.5 0.3 1.5 -2 3\nFixedParameters: -15 65 170 0\n");
  }
};

TEST_F(InPieces, SmoothingGivesTheResultOfOnePiece)
{
  WriteNoise("plane.mha", { 300, 280 }, "MET_FLOAT", 2);
  ExpectResultOfOnePiece("smooth --sigma 1 plane.mha", "out.mhd", "600K", 1e-6 * NoiseRange, 1);
  WriteNoise("volume.mha", { 12, 150, 160 }, "MET_DOUBLE");
  ExpectResultOfOnePiece("smooth --sigma 1 volume.mha", "out.mha", "4M", 1e-12 * NoiseRange);
  WriteNoise("series.mha", { 9, 8, 7, 200 }, "MET_SHORT");
  ExpectResultOfOnePiece("smooth --sigma 1 --pixel-type float32 series.mha", "out.mha", "800K", 1e-6 * NoiseRange);
}

TEST_F(InPieces, ResamplingGivesTheResultOfOnePiece)
{
  SaveRotation();
  WriteNoise("in.mha", { 70, 60, 50 });
  const std::string turn = "resample --transform turn.tfm --default-value 7 ";
  ExpectResultOfOnePiece(turn + "in.mha", "out.mha", "1M", 1e-6 * NoiseRange);
  ExpectResultOfOnePiece(turn + "--interpolator nearest --spacing 2 in.mha", "out.mha", "500K", 0);

  WriteNoise("labels.mha", { 70, 60, 50 }, "MET_LONG_LONG");
  ExpectResultOfOnePiece(turn + "--interpolator nearest labels.mha", "out.mha", "4M", 0);

  WriteNoise("plane.mha", { 400, 300 });
  ExpectResultOfOnePiece("resample --interpolator bspline --spacing 0.9 plane.mha", "out.mha", "1M", 1e-6 * NoiseRange);
}

TEST_F(InPieces, WideInterpolatorsGiveTheResultOfOnePiece)
{
  WriteNoise("plane.mha", { 400, 300 });
  const std::string command = "resample --spacing 2.13 plane.mha --interpolator ";
  ExpectResultOfOnePiece(command + "gaussian", "out.mha", "400K", 1e-6 * NoiseRange);
  ExpectResultOfOnePiece(command + "lanczos", "out.mha", "400K", 1e-6 * NoiseRange);
  ExpectResultOfOnePiece(command + "label", "out.mha", "400K", 0);
}

TEST_F(InPieces, ADeformationGivesTheResultOfOnePiece)
{
  WriteNoise("in.mha", { 900, 700 });
  WriteNoise("field.mha", { 300, 200 }, "MET_FLOAT", 2);
  ExpectResultOfOnePiece("resample --transform field.mha in.mha", "out.mha", "4M", 1e-6 * NoiseRange);
}

TEST_F(InPieces, EachFormatIsStreamedOrHeld)
{
  WriteNoise("noise.mha", { 60, 50, 40 });
  for (const std::string extension : { ".mhd", ".vtk", ".mrc", ".nii.gz", ".nrrd" })
  {
    ConvertWithItk("noise.mha", "in" + extension);
    ExpectResultOfOnePiece("resample --interpolator nearest in" + extension, "out" + extension, "600K", 0);
  }
}

TEST_F(InPieces, NiftiNrrdAndTiffNeedFarLessMemoryThanTheImage)
{
  SaveRotation();
  for (const int components : { 1, 3 })
  {
    WriteNoise("noise.mha", { 60, 50, 40 }, "MET_FLOAT", components);
    for (const std::string extension : { ".nii", ".nii.gz", ".hdr", ".img.gz", ".nrrd", ".nhdr", ".tif" })
    {
      const std::string input = "in" + std::to_string(components) + (extension == ".img.gz" ? "z" : "") + extension;
      io::WriteImage(io::ReadImage("noise.mha"), input, {});
      const std::string command = "resample --interpolator nearest --transform turn.tfm " + input + ' ';
      const std::string output = "out" + input;
      const std::string whole = "whole" + input;
      SCOPED_TRACE(output);
      ASSERT_EQ(Itkocl(command + whole).Status, 0);
      const Outcome pieces = Itkocl(Within("400K", command) + output);
      ASSERT_EQ(pieces.Status, 0) << pieces.Errors;
      const auto pixelsIn = [](std::filesystem::path name) {
        return Load(name.extension() == ".nhdr"  ? name.replace_extension(".raw")
                    : name.extension() == ".hdr" ? name.replace_extension(".img")
                                                 : name);
      };
      EXPECT_TRUE(pixelsIn(output) == pixelsIn(whole));
      EXPECT_EQ(io::ChecksumOf(io::ReadImage(output)), io::ChecksumOf(io::ReadImage(whole)));
    }
  }
  for (const auto & entry : std::filesystem::directory_iterator("."))
  {
    EXPECT_NE(entry.path().filename().string().front(), '.') << entry.path();
  }
}

TEST_F(InPieces, EachLayoutOfNrrdIsReadAsAWhole)
{
  std::string bytes(2 * 2 * 300 * 200, '\0');
  std::generate(bytes.begin(), bytes.end(), [next = 0]() mutable { return static_cast<char>(next++ % 113); });
  io::GzipWriter zipped("data.gz", true);
  zipped.Write(bytes.data(), bytes.size());
  zipped.Close();
  Save("data.raw", "seven b" + bytes);

  const std::string                        start = "NRRD0004\ntype: short\ndimension: 3\n";
  const std::string                        vectors = start + "sizes: 2 300 200\nkinds: vector domain domain\n";
  const std::map<std::string, std::string> files{
    { "big.nrrd", vectors + "endian: big\nencoding: raw\n\n" + bytes },
    { "zipped.nrrd", vectors + "endian: little\r\nencoding: gz\r\n\r\n" + Load("data.gz") },
    { "zipped.nhdr", vectors + "endian: big\nencoding: gzip\ndata file: data.gz\n" },
    { "skip.nhdr", vectors + "endian: little\nencoding: raw\nbyte skip: 7\ndata file: data.raw\n" },
    { "end.nhdr", vectors + "endian: little\nencoding: raw\nbyte skip: -1\ndata file: data.raw\n" }
  };
  for (const auto & [name, content] : files)
  {
    Save(name, content);
    ExpectResultOfOnePiece("resample --interpolator nearest " + name, "out.mha", "200K", 0, 1);
  }
  Save("planar.nrrd", start + "sizes: 300 200 2\nkinds: domain domain vector\nendian: big\nencoding: raw\n\n" + bytes);
  ExpectRefusal("resample planar.nrrd out.mha --host-memory 200K", "does not stream");
}

TEST_F(InPieces, PyramidsGiveTheResultOfOnePiece)
{
  const auto expectSameLevels = [this](const std::string & options, const std::string & memory) {
    SCOPED_TRACE(options);
    const std::string command = "pyramid --levels 3 --format nrrd in.mha " + options;
    const Outcome     whole = Itkocl(command + " whole", "ITK_OCL_LOG=1");
    const Outcome     pieces = Itkocl(Within(memory, command) + " parts", "ITK_OCL_LOG=1");
    ASSERT_EQ(pieces.Status, 0) << pieces.Errors;
    EXPECT_GT(pieces.Errors.size(), 2 * whole.Errors.size());
    for (const std::string level : { "/level0.nrrd", "/level1.nrrd", "/level2.nrrd" })
    {
      EXPECT_TRUE(Match(ReadWithItk("parts" + level), ReadWithItk("whole" + level), 1e-5 * NoiseRange)) << level;
    }
  };
  for (const std::string kind : { "--kind standard", "--kind recursive", "--kind generic" })
  {
    WriteNoise("in.mha", { 502, 411 }, "MET_UCHAR", 2);
    expectSameLevels(kind, "1M");
    WriteNoise("in.mha", { 3, 270, 253 });
    expectSameLevels(kind, "3M");
    WriteNoise("in.mha", { 21, 18, 9, 30 });
    expectSameLevels(kind + " --keep-time", "600K");
  }
}

TEST_F(InPieces, TheCpuFiltersGiveTheSameResult)
{
  SaveRotation();
  WriteNoise("in.mha", { 12, 150, 160 });
  for (const std::string command : { "smooth --sigma 1",
                                     "resample --transform turn.tfm --interpolator bspline",
                                     "resample --transform turn.tfm --interpolator gaussian --spacing 3" })
  {
    SCOPED_TRACE(command);
    const std::string setup = WithoutDrivers + std::string(" ITK_OCL_FALLBACK=warn");
    ASSERT_EQ(Itkocl(command + " in.mha whole.mha", setup).Status, 0);
    const Outcome pieces = Itkocl(Within("3M", command) + " in.mha out.mha", setup);
    ASSERT_EQ(pieces.Status, 0) << pieces.Errors;
    EXPECT_TRUE(Match(ReadWithItk("out.mha"), ReadWithItk("whole.mha"), 1e-6 * NoiseRange));
  }
}

TEST_F(InPieces, WhatCannotFitIsRefusedWithTheCure)
{
  WriteNoise("in.mha", { 60, 50, 40 });
  ConvertWithItk("in.mha", "zipped.mha", true);
  ExpectRefusal("smooth zipped.mha out.mha --sigma 0 --host-memory 100K", "convert it to an uncompressed .mha file");
  ExpectRefusal("resample in.mha out.gipl --host-memory 100K", "write an uncompressed .mha file");
  ExpectRefusal("smooth in.mha out.mha --sigma 9 --host-memory 1M", "give a larger --host-memory");
  WriteDicomSeries("in.mha", "series");
  ExpectRefusal("resample series out.mha --host-memory 100K", "'series': its format does not stream");
}

TEST_F(InPieces, TheGuaranteesOfWholeFilesHold)
{
  WriteNoise("in.mha", { 60, 50, 40 });
  const std::string options = " --sigma 0 --host-memory 200K";
  Save("out.mha", "older");
  ExpectRefusal("smooth in.mha out.mha" + options, "File too large", 1, "ulimit -f 256;");
  ExpectRefusal("smooth in.mha out.nii" + options, "File too large", 1, "ulimit -f 256;");
  ExpectRefusal("smooth in.mha in.mha" + options, "the input is stored in it");
  for (const std::string name : { "cut.mha", "cut.vtk", "cut.mrc", "cut.nii", "cut.nii.gz", "cut.nrrd" })
  {
    ConvertWithItk("in.mha", name);
    std::filesystem::resize_file(name, std::filesystem::file_size(name) - 2);
    ExpectRefusal(std::string("smooth ").append(name).append(" out.mha").append(options), "truncated");
    // The output needs only the first pixels.
    ExpectRefusal("resample " + name + " out.mha --spacing 1 --size 4 --host-memory 200K", "truncated");
    ExpectRefusal("resample in.mha out.mha --reference " + name, "truncated");
  }
}

TEST_F(InPieces, MemoryStaysFarBelowTheSizeOfTheFile)
{
  WriteSparseImage("in.mha", 512, 512, 1024);
  const auto fileBytes = static_cast<double>(std::filesystem::file_size("in.mha"));
  for (const std::string command : { "resample --size 64 in.mha out.mha",
                                     "smooth --sigma 0,0.5,0 in.mha out.nii.gz",
                                     "pyramid --levels 1 --format tif --pixel-type uint8 out.nii.gz levels" })
  {
    const auto end = RunningProgram("'" + BuiltProgram("itkocl") + "' " + Within("64M", command)).Wait();
    EXPECT_EQ(end.WaitStatus, 0) << end.Errors;
    EXPECT_LT(end.PeakBytes, fileBytes / 3) << command;
  }
}
} // namespace
} // namespace itk::ocl::apps_test
