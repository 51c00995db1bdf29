// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/Completeness.h"

#include "elastix/files/TextFile.h"
#include "io/DetachedHeader.h"
#include "io/ImageLimits.h"
#include "io/Messages.h"
#include "io/TextHeader.h"
#include "io/formats/GzipReader.h"

#include "itkImageIOBase.h"
#include "itkMetaDataObject.h"
#include "itkMetaImageIO.h"

#include <fstream>
#include <iterator>
#include <map>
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
  RequireAtLeast(
    GzipReader(FindNiftiPixels(io.GetFileName())).CountBytes(), headerField("vox_offset") + bytes, "bytes");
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

/** The files that hold the pixels. Empty where that is not known. */
PathList
FindPixelFiles(const ImageIOBase & io)
{
  const fs::path    path = io.GetFileName();
  const std::string reader = io.GetNameOfClass();
  if (reader == "NiftiImageIO")
  {
    return { FindNiftiPixels(path) };
  }
  if (reader == "StimulateImageIO")
  {
    // Its header may name any file.
    const fs::path usual = fs::path(path).replace_extension(".sdt");
    return fs::exists(usual) ? PathList{ usual } : PathList();
  }
  const auto header = DetachedHeader::Read(path);
  PathList   files = header ? header->FindDataFiles() : PathList();
  return files.empty() ? PathList{ path } : files;
}

double
SumSizes(const PathList & files)
{
  double bytes = 0;
  for (const fs::path & file : files)
  {
    std::error_code missing;
    bytes += fs::is_regular_file(file, missing) ? static_cast<double>(fs::file_size(file)) : 0;
  }
  return bytes;
}

/** MetaIO allocates the compressed size that the header gives. */
void
RequireCompleteMetaImage(const ImageIOBase & io)
{
  for (const double claimed : SplitNumbers(ReadTextHeader(io.GetFileName())["compresseddatasize"]))
  {
    RequireRoomForPixels(claimed, SumSizes(FindPixelFiles(io)), 1);
  }
}

/** The most bytes of pixels that a byte of the file can stand for. 0 for a reader that checks this itself. */
double
FindLargestExpansion(const ImageIOBase & io, const PathList & files)
{
  constexpr double  deflate = 1032;
  const auto        widened = static_cast<double>(io.GetComponentSize());
  const std::string reader = io.GetNameOfClass();
  const bool        isGzip = elx::ExtensionOf(files.front()) == ".gz" || elx::ExtensionOf(files.front()) == ".z";
  if (const auto * const meta = dynamic_cast<const MetaImageIO *>(&io))
  {
    const MetaImage & fields = *const_cast<MetaImageIO *>(meta)->GetMetaImagePointer();
    return fields.CompressedData() || isGzip ? deflate : fields.BinaryData() ? 1 : widened;
  }
  if (reader == "NrrdImageIO")
  {
    const std::string encoding = ReadTextHeader(io.GetFileName())["encoding"];
    return encoding == "raw" || encoding == "hex" ? 1
           : encoding.rfind("gz", 0) == 0         ? deflate
           : encoding.rfind("bz", 0) == 0         ? ImageLimits::Expansion
                                                  : widened;
  }
  // Some readers widen the stored values: to apply a scale, to look up a palette, or because they are text.
  const std::map<std::string, double> expansions{ { "BioRadImageIO", 1 },
                                                  { "BMPImageIO", 512 },
                                                  { "Bruker2dseqImageIO", widened },
                                                  { "GiplImageIO", isGzip ? deflate : 1 },
                                                  { "HDF5ImageIO", deflate },
                                                  { "JPEG2000ImageIO", ImageLimits::Expansion },
                                                  { "JPEGImageIO", 2048 },
                                                  { "LSMImageIO", ImageLimits::Expansion },
                                                  { "MINCImageIO", deflate * widened },
                                                  { "MRCImageIO", 1 },
                                                  { "NiftiImageIO", (isGzip ? deflate : 1) * widened },
                                                  { "PNGImageIO", deflate * 32 },
                                                  { "StimulateImageIO", 1 },
                                                  { "VoxBoCUBImageIO", isGzip ? deflate : 1 },
                                                  { "VTKImageIO",
                                                    io.GetFileType() == IOFileEnum::ASCII ? widened : 1 } };
  const auto                          found = expansions.find(reader);
  return found == expansions.end() ? 0 : found->second;
}
} // namespace

void
RequireRoomForPixels(double claimed, double stored, double expansion)
{
  if (claimed > ImageLimits::UncheckedBytes && claimed > stored * expansion)
  {
    throw DamagedFileError("its header claims " + FormatByteCount(claimed) + " of pixels, which " +
                           FormatByteCount(stored) + " cannot hold");
  }
}

void
RequireRoomForPixels(const ImageIOBase & io)
{
  double claimed = static_cast<double>(io.GetComponentSize()) * io.GetNumberOfComponents();
  for (unsigned int axis = 0; axis < io.GetNumberOfDimensions(); ++axis)
  {
    claimed *= static_cast<double>(io.GetDimensions(axis));
  }
  if (claimed <= ImageLimits::UncheckedBytes)
  {
    return;
  }
  const PathList files = FindPixelFiles(io);
  if (const double expansion = files.empty() ? 0 : FindLargestExpansion(io, files); expansion > 0)
  {
    RequireRoomForPixels(claimed, SumSizes(files), expansion);
  }
}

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
  else if (reader == "MetaImageIO")
  {
    RequireCompleteMetaImage(io);
  }
}

void
RequireNoReportOfDamage(const std::string & printedByReader)
{
  // Other complaints, such as an unknown TIFF tag, come from sound files too.
  for (const char * phrase : { "data not read completely", // MetaIO
                               "cannot construct file",    // MetaIO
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
