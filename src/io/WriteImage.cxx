// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/WriteImage.h"

#include "elastix/files/TextFile.h"
#include "io/ForkServer.h"
#include "io/FormatTrials.h"
#include "io/Messages.h"
#include "io/Warnings.h"
#include "io/WriteDicomSeries.h"
#include "io/WriteFile.h"
#include "io/formats/CreateImageIO.h"

namespace itk::ocl::io
{
namespace
{
namespace fs = std::filesystem;

bool
IsDicomName(const fs::path & path)
{
  return elx::ExtensionOf(path) == ".dcm";
}

bool
GetsSeries(const fs::path & path, const AnyGrid & grid, const PixelFormat & format)
{
  return NamesFolder(path) || (IsDicomName(path) && !FormatHolds(path, ShrinkForTrial(grid, format), format));
}

void
RequireWritableSeries(const fs::path & path, const AnyGrid & grid, const PixelFormat & format)
{
  if (std::error_code missing; fs::is_regular_file(path, missing))
  {
    throw std::runtime_error("cannot write " + Quote(path) +
                             ": it is a file, and this image needs a folder for a DICOM series; remove the file");
  }
  if (path.filename() == "..")
  {
    throw std::runtime_error("cannot write " + Quote(path) + ": end the name with / for a DICOM series");
  }
  WriteInFolder(OutputFolder(path), "", [&](const fs::path &) {
    RequireFitForDicomSeries(grid, format);
    CallIsolated(FindOwnSlices, path);
  });
}

void
AddSeries(const AnyImage & image, OutputFolder & folder, const fs::path & name, const ImageSources & sources)
{
  const fs::path path = folder.GetPath() / name;
  WriteInFolder(folder, name, [&](const fs::path & temporary) {
    for (const fs::path & slice : CallIsolated(FindOwnSlices, path))
    {
      folder.RemoveOnCommit(name / slice);
    }
    fs::create_directories(temporary);
    const WarningScope naming([&](const std::string & warning) { Warn(Quote(path) + ": " + warning); });
    CallIsolated(WriteDicomSeries, image, temporary, sources);
    RequireAllPixels(image.GetGrid(), ReadBackGrid(temporary));
  });
}
} // namespace

bool
NamesFolder(const fs::path & path)
{
  std::error_code missing;
  // A folder with the extension of another format is a mistake.
  return !path.empty() &&
         (!path.has_filename() ||
          (fs::is_directory(path, missing) && (IsDicomName(path) || !CreateImageIO(path, IOFileModeEnum::WriteMode))));
}

void
RequireWritable(const fs::path & path, const AnyGrid & grid, const PixelFormat & format)
{
  if (GetsSeries(path, grid, format))
  {
    RequireWritableSeries(path, grid, format);
    return;
  }
  if (!FormatHolds(path, ShrinkForTrial(grid, format), format))
  {
    throw std::runtime_error("cannot write " + Quote(path) + ": its format does not hold " +
                             DescribePixels(grid, format) +
                             "; choose another pixel type, or a format such as .mha or .nrrd");
  }
  RequireSizeWithinFormat(path, grid, format);
}

void
RequireLosslessFormat(const fs::path & path)
{
  if (!NamesFolder(path) && IsLossy(path))
  {
    throw std::runtime_error("cannot write " + Quote(path) +
                             ": JPEG would change the labels; use a format such as .png or .nrrd");
  }
}

void
WriteCheckedImage(const AnyImage &     image,
                  OutputFolder &       folder,
                  const fs::path &     name,
                  bool                 compress,
                  const ImageSources & sources)
{
  if (GetsSeries(folder.GetPath() / name, image.GetGrid(), image.GetPixelFormat()))
  {
    AddSeries(image, folder, name, sources);
    return;
  }
  WriteInFolder(folder, name, [&](const fs::path & file) {
    WriteWholeFile(image, file, compress);
    const AnyGrid stored = ReadBackGrid(file);
    RequireAllPixels(image.GetGrid(), stored);
    WarnOfLostGeometry(image.GetGrid(), stored, folder.GetPath() / name);
  });
}

void
WriteImage(const AnyImage &     image,
           OutputFolder &       folder,
           const fs::path &     name,
           bool                 compress,
           const ImageSources & sources)
{
  RequireWritable(folder.GetPath() / name, image.GetGrid(), image.GetPixelFormat());
  WriteCheckedImage(image, folder, name, compress, sources);
}

void
WriteImage(const AnyImage & image, const fs::path & path, const PathList & inputs, const ImageSources & sources)
{
  OutputFolder folder(path.parent_path());
  WriteImage(image, folder, path.filename(), false, sources);
  folder.Commit(inputs);
}

} // namespace itk::ocl::io
