// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Times reading and writing .nii.gz, by the programs' code and by ITK's.

#include "Timing.h"
#include "io/Box.h"
#include "io/TemporaryFolder.h"
#include "io/ReadImage.h"
#include "io/formats/GridImageIO.h"
#include "io/formats/nifti/Nifti2ImageIO.h"

#include "itkNiftiImageIO.h"

#include <CLI/CLI.hpp>

#include <cstdio>

namespace
{
namespace fs = std::filesystem;
namespace io = itk::ocl::io;

constexpr int Repeats = 3;

template <typename TImageIO>
double
TimeWriting(const io::AnyImage & image, const fs::path & file)
{
  return benchmark::MedianTime(Repeats, [&] {
    const auto writer = TImageIO::New();
    io::DescribeImage(*writer, image.GetGrid(), image.GetPixelFormat());
    writer->SetFileName(file.string());
    writer->Write(image.GetBuffer());
    return 0;
  });
}

template <typename TImageIO>
double
TimeReading(io::AnyImage & image, const fs::path & file)
{
  return benchmark::MedianTime(Repeats, [&] {
    const auto reader = TImageIO::New();
    reader->SetFileName(file.string());
    reader->ReadImageInformation();
    reader->SetIORegion(io::ToIORegion(io::BoxOf(image.GetGrid()), reader->GetNumberOfDimensions()));
    reader->Read(image.GetBuffer());
    return 0;
  });
}
} // namespace

int
main(int argc, char ** argv)
try
{
  std::vector<std::string> files;
  CLI::App                 program("Times .nii.gz beside ITK. Both readers read ITK's file.");
  program.add_option("IMAGES", files)->required();
  CLI11_PARSE(program, argc, argv);

  const io::TemporaryFolder folder(fs::temp_directory_path());
  const fs::path            ours = folder.GetPath() / "ours.nii.gz";
  const fs::path            stock = folder.GetPath() / "stock.nii.gz";
  std::printf(
    "| Image | Writing, ms | ITK's | Reading, ms | ITK's | Size, MB | ITK's |\n|---|--:|--:|--:|--:|--:|--:|\n");
  for (const std::string & file : files)
  {
    io::AnyImage image = io::ReadImage(file);
    const double writing = TimeWriting<io::Nifti2ImageIO>(image, ours);
    const double stockWriting = TimeWriting<itk::NiftiImageIO>(image, stock);
    std::printf("| %s | %.0f | %.0f | %.0f | %.0f | %.2f | %.2f |\n",
                io::DescribePixels(image.GetGrid(), image.GetPixelFormat()).c_str(),
                writing,
                stockWriting,
                TimeReading<io::Nifti2ImageIO>(image, stock),
                TimeReading<itk::NiftiImageIO>(image, stock),
                1e-6 * static_cast<double>(fs::file_size(ours)),
                1e-6 * static_cast<double>(fs::file_size(stock)));
  }
  return EXIT_SUCCESS;
}
catch (const std::exception & error)
{
  std::fprintf(stderr, "error: %s\n", error.what());
  return EXIT_FAILURE;
}
