// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/DicomFile.h"

#include "io/Completeness.h"
#include "io/ImageLimits.h"
#include "io/TextHeader.h"
#include "io/Warnings.h"

#include "gdcmReader.h"
#include "gdcmSequenceOfItems.h"
#include "itk_zlib.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <iomanip>
#include <limits>
#include <set>
#include <sstream>

namespace itk::ocl::io
{
namespace
{
namespace fs = std::filesystem;

constexpr std::streamoff preambleLength = 128;
constexpr std::uint32_t  undefinedLength = 0xFFFF'FFFF;
/** In slices. Positions are stored as decimal text, so they are not exact. */
constexpr double positionTolerance = 0.05;

/** Fewer bytes where the file ends. */
std::string
ReadAt(std::istream & file, std::streamoff position, std::size_t count)
{
  std::string bytes(count, '\0');
  file.clear();
  bytes.resize(file.seekg(position).read(bytes.data(), static_cast<std::streamsize>(count)).gcount());
  return bytes;
}

std::uint32_t
LittleEndianAt(const std::string & bytes, std::size_t start)
{
  std::uint32_t value = 0;
  for (std::size_t i = 0; i < 4; ++i)
  {
    value |= static_cast<std::uint32_t>(static_cast<unsigned char>(bytes.at(start + i))) << (8 * i);
  }
  return value;
}

std::string
TextOf(const gdcm::DataSet & elements, DicomTag tag)
{
  const gdcm::ByteValue * const value = elements.GetDataElement(gdcm::Tag(tag)).GetByteValue();
  std::string text = value && value->GetLength() > 0 ? std::string(value->GetPointer(), value->GetLength()) : "";
  text.erase(text.find_last_not_of(std::string(" \0", 2)) + 1);
  return text;
}

/** An unsigned short, which GDCM has put in the host's byte order. */
double
CountOf(const gdcm::DataSet & elements, DicomTag tag, double fallback)
{
  std::uint16_t                 count = 0;
  const gdcm::ByteValue * const value = elements.GetDataElement(gdcm::Tag(tag)).GetByteValue();
  if (!value || value->GetLength() < sizeof(count))
  {
    return fallback;
  }
  std::copy_n(value->GetPointer(), sizeof(count), reinterpret_cast<char *>(&count));
  return count;
}

std::vector<gdcm::DataSet>
ItemsOf(const gdcm::DataSet & elements, DicomTag tag)
{
  std::vector<gdcm::DataSet> items;
  if (elements.FindDataElement(gdcm::Tag(tag)))
  {
    const auto sequence = elements.GetDataElement(gdcm::Tag(tag)).GetValueAsSQ();
    for (std::size_t number = 1; sequence && number <= sequence->GetNumberOfItems(); ++number)
    {
      items.push_back(sequence->GetItem(number).GetNestedDataSet());
    }
  }
  return items;
}

void
ReadFrames(const gdcm::DataSet & elements, DicomFile & file)
{
  constexpr DicomTag perFrameGroups = 0x5200'9230;
  constexpr DicomTag planePosition = 0x0020'9113;
  constexpr DicomTag valueTransformation = 0x0028'9145;

  std::set<std::vector<double>> scales;
  for (const gdcm::DataSet & frame : ItemsOf(elements, perFrameGroups))
  {
    for (const gdcm::DataSet & plane : ItemsOf(frame, planePosition))
    {
      if (const auto position = SplitNumbers(TextOf(plane, tags::Position)); position.size() == 3)
      {
        file.FramePositions.emplace_back(position.data());
      }
    }
    for (const gdcm::DataSet & scale : ItemsOf(frame, valueTransformation))
    {
      scales.insert(SplitNumbers(TextOf(scale, tags::Intercept) + ' ' + TextOf(scale, tags::Slope)));
    }
  }
  file.HasScalePerFrame = scales.size() > 1;
}

/** Compressed pixels are a list of fragments, and a delimiter. Returns their number. */
double
CountFragments(std::istream & file, std::streamoff position)
{
  constexpr std::uint32_t delimiter = 0xE0DD'FFFE;
  constexpr std::uint32_t fragment = 0xE000'FFFE;
  constexpr std::size_t   headLength = 8;
  // The first item is a table of offsets.
  for (double count = -1;; ++count)
  {
    const std::string head = ReadAt(file, position, headLength);
    if (head.size() >= 4 && LittleEndianAt(head, 0) == delimiter)
    {
      return count;
    }
    if (head.size() < headLength)
    {
      throw DamagedFileError("its compressed pixels end early");
    }
    if (LittleEndianAt(head, 0) != fragment)
    {
      // Some scanners miscount a length by a byte or two, and GDCM copes. The end must still be there.
      constexpr std::streamoff tailLength = 4096;
      file.clear();
      const std::streamoff size = file.seekg(0, std::ios::end).tellg();
      if (ReadAt(file, std::max(size - tailLength, position - 4), tailLength).find("\xFE\xFF\xDD\xE0") ==
          std::string::npos)
      {
        throw DamagedFileError("its compressed pixels have no end");
      }
      return std::numeric_limits<double>::infinity();
    }
    position += static_cast<std::streamoff>(headLength + LittleEndianAt(head, 4));
  }
}

/** The size of all that follows the file's first group of tags, which is one stream of deflate. */
double
CountInflatedBytes(std::istream & file)
{
  constexpr std::streamoff groupStart = preambleLength + 16;
  z_stream                 stream{};
  inflateInit2(&stream, -MAX_WBITS);
  const std::unique_ptr<z_stream, int (*)(z_stream *)> owner(&stream, inflateEnd);

  std::array<Bytef, 1 << 16> inflated{};
  int                        status = Z_OK;
  for (std::streamoff position = groupStart + LittleEndianAt(ReadAt(file, groupStart - 4, 4), 0); status == Z_OK;)
  {
    std::string bytes = ReadAt(file, position, 1 << 14);
    stream.next_in = reinterpret_cast<Bytef *>(bytes.data());
    stream.avail_in = bytes.size();
    stream.next_out = inflated.data();
    stream.avail_out = inflated.size();
    status = inflate(&stream, Z_NO_FLUSH);
    position += static_cast<std::streamoff>(bytes.size() - stream.avail_in);
  }
  if (status != Z_STREAM_END)
  {
    throw DamagedFileError("its compressed part ends early");
  }
  return static_cast<double>(stream.total_out);
}

bool
IsDeflated(std::istream & file)
{
  const std::string start = ReadAt(file, 0, 2048);
  const std::size_t syntax = start.find(std::string("\x02\0\x10\0UI", 6));
  const std::string deflated = "1.2.840.10008.1.2.1.99";
  return syntax != std::string::npos && start.size() > syntax + 8 &&
         start.compare(syntax + 8, deflated.size(), deflated) == 0;
}

/** Whether `position` follows the tag and length of Pixel Data, in any of the three encodings. */
bool
IsStartOfPixels(std::istream & file, std::streamoff position)
{
  const std::string little("\xE0\x7F\x10\0", 4);
  const std::string big("\x7F\xE0\0\x10", 4);
  return position >= 12 && (ReadAt(file, position - 8, 4) == little || ReadAt(file, position - 12, 4) == little ||
                            ReadAt(file, position - 12, 4) == big);
}

void
RequireBytes(double found, double needed)
{
  if (found < needed)
  {
    std::ostringstream evidence;
    evidence << std::fixed << std::setprecision(0) << found << " of " << needed << " bytes of pixels are there";
    throw DamagedFileError(evidence.str());
  }
}
} // namespace

bool
DicomFile::HasMark(const fs::path & file)
{
  std::ifstream stream(file, std::ios::binary);
  return ReadAt(stream, preambleLength, 4) == "DICM";
}

std::optional<DicomFile>
DicomFile::Read(const fs::path & file)
{
  std::ifstream     stream(file, std::ios::binary);
  const std::string start = ReadAt(stream, 0, 4);
  const bool        hasMark = HasMark(file);
  const std::string group = start.substr(0, 2);
  if (!hasMark && start != "DICM" && group != std::string("\x02\0", 2) && group != std::string("\x08\0", 2) &&
      group != std::string("\0\x08", 2))
  {
    return {};
  }
  const bool   isDeflated = hasMark && IsDeflated(stream);
  const double inflatedBytes = isDeflated ? CountInflatedBytes(stream) : 0;

  const gdcm::Tag pixelData(0x7FE0, 0x0010);
  gdcm::Reader    reader;
  stream.clear();
  reader.SetStream(stream.seekg(0));
  const bool           isParsed = reader.ReadUpToTag(pixelData, { pixelData });
  const std::streamoff pixelStart = stream.tellg();

  const gdcm::DataSet & elements = reader.GetFile().GetDataSet();
  DicomFile             result;
  result.Path = file;
  for (const gdcm::DataElement & element : elements.GetDES())
  {
    if (constexpr std::uint32_t longestText = 256; element.GetTag().IsPublic() && element.GetVL() <= longestText)
    {
      const DicomTag tag = DicomTag{ element.GetTag().GetGroup() } << 16 | element.GetTag().GetElement();
      result.Texts[tag] = TextOf(elements, tag);
    }
  }
  if (constexpr DicomTag storedClass = 0x0002'0002; result.GetText(tags::SopClass).empty())
  {
    result.Texts[tags::SopClass] = TextOf(reader.GetFile().GetHeader(), storedClass);
  }

  const double rows = CountOf(elements, tags::Rows, 0);
  result.HasPixels = isParsed && (isDeflated ? rows > 0 : IsStartOfPixels(stream, pixelStart));
  if (!result.HasPixels)
  {
    return hasMark || !result.GetText(tags::SopClass).empty() ? std::optional(result) : std::nullopt;
  }

  const auto   frameCount = result.GetNumbers(tags::Frames, 1);
  const double frames = frameCount.empty() ? 1 : std::max(frameCount.front(), 1.0);
  const double samples = result.GetText(tags::Photometric) == "YBR_FULL_422" ? 2 : CountOf(elements, tags::Samples, 1);
  result.PixelBytes =
    rows * CountOf(elements, tags::Columns, 0) * frames * samples * CountOf(elements, tags::BitsAllocated, 8) / 8;

  const double remaining = static_cast<double>(fs::file_size(file)) - static_cast<double>(pixelStart);
  if (isDeflated)
  {
    RequireBytes(inflatedBytes, result.PixelBytes);
  }
  else if (const std::uint32_t length = LittleEndianAt(ReadAt(stream, pixelStart - 4, 4), 0); length != undefinedLength)
  {
    const bool isBigEndian = ReadAt(stream, pixelStart - 12, 1) == "\x7F" && ReadAt(stream, pixelStart - 8, 1) == "O";
    RequireBytes(isBigEndian ? remaining : std::min<double>(remaining, length), result.PixelBytes);
  }
  else if (const double fragments = CountFragments(stream, pixelStart); fragments < frames && fragments != 1)
  {
    throw DamagedFileError("it holds fewer frames than it claims");
  }
  else
  {
    RequireRoomForPixels(result.PixelBytes, remaining, ImageLimits::Expansion);
  }
  ReadFrames(elements, result);
  return result;
}

std::string
DicomFile::GetText(DicomTag tag) const
{
  const auto found = Texts.find(tag);
  return found == Texts.end() ? "" : found->second;
}

std::vector<double>
DicomFile::GetNumbers(DicomTag tag, std::size_t count) const
{
  std::vector<double> numbers = SplitNumbers(GetText(tag));
  numbers.resize(numbers.size() == count ? count : 0);
  return numbers;
}

void
DicomFile::Mend(ImageIOBase & io) const
{
  if (GetText(tags::Photometric) == "MONOCHROME1")
  {
    Warn("it is MONOCHROME1, in which the least value is white, so its values are inverted as in ITK");
  }
  const std::string cure = "; convert it with a tool that knows enhanced DICOM, such as dcm2niix";
  if (HasScalePerFrame)
  {
    throw std::runtime_error("each of its frames has its own rescale slope, which ITK would ignore" + cure);
  }
  const auto isFirst = [this](const DicomPoint & position) { return position == FramePositions.front(); };
  if (FramePositions.size() != io.GetDimensions(2) ||
      std::all_of(FramePositions.begin(), FramePositions.end(), isFirst))
  {
    return;
  }
  const auto axis = FindSliceAxis(FramePositions);
  if (!axis)
  {
    throw std::runtime_error("its frames are not one stack of evenly spaced slices" + cure);
  }
  // Round-off in the positions must not move a grid that ITK has right.
  const DicomPoint byItk = DicomPoint(io.GetDirection(2).data()) * io.GetSpacing(2);
  const DicomPoint step = DicomPoint(axis->Direction.data()) * axis->Spacing;
  if ((step - byItk).magnitude() * static_cast<double>(axis->Size) > positionTolerance * axis->Spacing)
  {
    io.SetSpacing(2, axis->Spacing);
    io.SetDirection(2, axis->Direction);
    for (unsigned int i = 0; i < 3; ++i)
    {
      io.SetOrigin(i, FramePositions.front()[i]);
    }
  }
}

std::optional<Axis>
FindSliceAxis(const std::vector<DicomPoint> & positions)
{
  const DicomPoint step = (positions.back() - positions.front()) / static_cast<double>(positions.size() - 1);
  for (std::size_t i = 0; i < positions.size(); ++i)
  {
    if ((positions[i] - positions.front() - step * static_cast<double>(i)).magnitude() >=
        positionTolerance * step.magnitude())
    {
      return {};
    }
  }
  // With a tilted gantry the step is not normal to the slices, and the direction matrix holds the shear.
  const DicomPoint direction = step / step.magnitude();
  return Axis{ positions.size(), step.magnitude(), positions.front()[2], { direction.begin(), direction.end() } };
}
} // namespace itk::ocl::io
