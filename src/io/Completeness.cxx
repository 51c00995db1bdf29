// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/Completeness.h"

#include "io/Messages.h"

#include "itkImageIOBase.h"
#include "itkMetaDataObject.h"
#include "itk_zlib.h"

#include <fstream>
#include <iterator>
#include <memory>
#include <sstream>

namespace itk::ocl::io
{
namespace
{
namespace fs = std::filesystem;

void
RequireAtLeast(std::uintmax_t found, std::uintmax_t needed, const std::string & unit)
{
  if (found < needed)
  {
    throw DamagedFileError(std::to_string(found) + " of " + std::to_string(needed) + " " + unit + " are there");
  }
}

std::uintmax_t
UncompressedSize(const fs::path & path)
{
  const std::unique_ptr<gzFile_s, int (*)(gzFile)> file(gzopen(path.c_str(), "rb"), gzclose);
  if (!file)
  {
    throw std::system_error(errno, std::generic_category(), Quote(path));
  }
  if (gzdirect(file.get()) != 0)
  {
    return fs::file_size(path);
  }
  constexpr unsigned int blockSize = 1 << 20;
  std::vector<char>      block(blockSize);
  std::uintmax_t         size = 0;
  for (int count = 0; (count = gzread(file.get(), block.data(), blockSize)) > 0;)
  {
    size += count;
  }
  int status = Z_OK;
  gzerror(file.get(), &status);
  if (status != Z_OK)
  {
    throw DamagedFileError(status == Z_BUF_ERROR ? "the gzip stream ends early" : "the gzip stream is corrupt");
  }
  return size;
}

/** The file that the NIfTI library takes the pixels from: it prefers an uncompressed one, whichever was named. */
fs::path
FindNiftiPixels(const fs::path & named)
{
  const auto isAnyOf = [](const fs::path & path, const char * lower, const char * upper) {
    return path.extension() == lower || path.extension() == upper;
  };
  const bool isCompressed = isAnyOf(named, ".gz", ".GZ");
  fs::path   plain = isCompressed ? fs::path(named).replace_extension() : named;
  if (isAnyOf(plain, ".hdr", ".HDR"))
  {
    plain.replace_extension(plain.extension() == ".hdr" ? ".img" : ".IMG");
  }
  if (!fs::exists(plain))
  {
    const fs::path compressed = plain.string() + (isAnyOf(plain, ".NII", ".IMG") ? ".GZ" : ".gz");
    return fs::exists(compressed) ? compressed : plain;
  }
  if (isCompressed)
  {
    throw std::runtime_error("ITK would take the pixels from " + Quote(plain) + " instead; rename one of the two");
  }
  return plain;
}

void
RequireCompleteNifti(const ImageIOBase & io)
{
  const auto headerField = [&io](const char * name) {
    std::string text = "0";
    ExposeMetaData(io.GetMetaDataDictionary(), name, text);
    return static_cast<std::uintmax_t>(std::max(std::stod(text), 0.0));
  };
  // The header's own figures, because ITK reports rescaled integers as float.
  std::uintmax_t bytes = headerField("bitpix") / 8;
  for (std::uintmax_t axis = 1; axis <= headerField("dim[0]"); ++axis)
  {
    bytes *= headerField(("dim[" + std::to_string(axis) + "]").c_str());
  }
  RequireAtLeast(UncompressedSize(FindNiftiPixels(io.GetFileName())), headerField("vox_offset") + bytes, "bytes");
}

void
RequireCompleteBmp(const fs::path & path)
{
  std::ifstream  file(path, std::ios::binary);
  std::uintmax_t declaredSize = 0;
  file.ignore(2);
  for (unsigned int shift = 0; shift < 32; shift += 8)
  {
    declaredSize |= static_cast<std::uintmax_t>(file.get() & 0xFF) << shift;
  }
  RequireAtLeast(fs::file_size(path), declaredSize, "bytes");
}

void
RequireCompleteJpeg(const fs::path & path)
{
  constexpr int marker = 0xFF;
  constexpr int startOfScan = 0xDA;
  constexpr int endOfImage = 0xD9;

  // Step over the segments before the scan: they may hold a thumbnail with an end marker of its own.
  std::ifstream file(path, std::ios::binary);
  file.ignore(2);
  bool inScan = false;
  while (file.ignore(std::numeric_limits<std::streamsize>::max(), marker).good())
  {
    const int code = file.peek();
    if (inScan && code == endOfImage)
    {
      return;
    }
    inScan = inScan || code == startOfScan;
    if (!inScan && code != marker)
    {
      const int lengthHigh = file.ignore().get();
      file.ignore(std::max(lengthHigh * 256 + file.get() - 2, 0));
    }
  }
  throw DamagedFileError("the end marker is missing");
}

void
RequireCompleteTextVtk(const ImageIOBase & io)
{
  std::ifstream  file(io.GetFileName());
  std::uintmax_t values = 0;
  bool           inPointData = false;
  for (std::string line; std::getline(file >> std::ws, line);)
  {
    const bool startsWithKeyword = std::isupper(static_cast<unsigned char>(line.front())) != 0;
    inPointData = inPointData || line.rfind("POINT_DATA", 0) == 0;
    if (inPointData && !startsWithKeyword)
    {
      std::istringstream words(line);
      values += std::distance(std::istream_iterator<std::string>(words), {});
    }
  }
  if (inPointData)
  {
    RequireAtLeast(values, io.GetImageSizeInComponents(), "values");
  }
}
} // namespace

void
RequireCompleteFile(const ImageIOBase & io)
{
  const std::string reader = io.GetNameOfClass();
  if (reader == "NiftiImageIO")
  {
    RequireCompleteNifti(io);
  }
  else if (reader == "BMPImageIO")
  {
    RequireCompleteBmp(io.GetFileName());
  }
  else if (reader == "JPEGImageIO")
  {
    RequireCompleteJpeg(io.GetFileName());
  }
  else if (reader == "VTKImageIO" && io.GetFileType() == IOFileEnum::ASCII)
  {
    RequireCompleteTextVtk(io);
  }
}

void
RequireNoReportOfDamage(const std::string & printedByReader)
{
  // Other complaints, such as an unknown TIFF tag, come from sound files too.
  for (const char * phrase : { "data not read completely", // MetaIO
                               "Uncompress failed",        // MetaIO
                               "IO error during reading",  // libtiff
                               "Failed to read directory", // libtiff
                               "Incomplete Pixel Data" })  // GDCM
  {
    if (printedByReader.find(phrase) != std::string::npos)
    {
      throw DamagedFileError(phrase);
    }
  }
}
} // namespace itk::ocl::io
