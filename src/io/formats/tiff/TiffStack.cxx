// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/formats/tiff/TiffStack.h"

#include "detail/itkOclScalarTypes.h"
#include "io/Completeness.h"
#include "io/Warnings.h"
#include "io/formats/tiff/TiffLimits.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <fstream>

namespace itk::ocl::io
{
namespace
{
std::string
Describe(const TiffPage & page)
{
  return fmt::format(
    "{}x{} pixels of {} x {}", page.Width, page.Height, page.Format.Components, InfoOf(page.Format.Type).name);
}

double
CountPixels(const TiffPage & page)
{
  return static_cast<double>(page.Width) * page.Height;
}

/** Where the pixels that follow a page's own must end: at the next directory, or at the description just before it. */
std::uint64_t
FindEndOfPixels(const TiffContents & contents, const TiffPage & page)
{
  std::uint64_t end = contents.FileSize;
  for (const TiffPage & other : contents.Pages)
  {
    end = other.Directory >= page.RawOffset + page.RawSize ? std::min(end, other.Directory) : end;
  }
  std::string         tail(std::min<std::uint64_t>(end - page.RawOffset - page.RawSize, 1 << 16), '\0');
  const std::uint64_t start = end - tail.size();
  std::ifstream(contents.Name, std::ios::binary)
    .seekg(static_cast<std::streamoff>(start))
    .read(tail.data(), static_cast<std::streamsize>(tail.size()));
  // A short text could be pixels.
  return contents.Description.size() < 16 ? end : start + std::min(tail.rfind(contents.Description), tail.size());
}
} // namespace

std::optional<double>
TiffResolution::GetUnitLength() const
{
  return Unit == RESUNIT_INCH ? std::optional(25.4) : Unit == RESUNIT_CENTIMETER ? std::optional(10.0) : std::nullopt;
}

TiffStack
StartTiffStack(TiffFile & file, const TiffPage & page)
{
  file.ReadDirectoryAt(page.Directory);
  const std::array<double, 2> perUnit{ file.GetTag<float>(TIFFTAG_XRESOLUTION),
                                       file.GetTag<float>(TIFFTAG_YRESOLUTION) };
  TiffStack                   stack;
  if (std::all_of(perUnit.begin(), perUnit.end(), [](double count) { return count > 0 && std::isfinite(count); }))
  {
    // The standard's default unit is the inch, but ITK takes only one that is stated.
    stack.Resolution = { { 1 / perUnit[0], 1 / perUnit[1] },
                         file.GetTag<std::uint16_t>(TIFFTAG_RESOLUTIONUNIT, RESUNIT_NONE) };
  }
  if (const std::optional<double> unit = stack.Resolution.GetUnitLength())
  {
    stack.Spacing = { *unit / perUnit[0], *unit / perUnit[1], 1, 1 };
  }
  return stack;
}

TiffStack
StackMainPages(TiffFile & file, const TiffContents & contents)
{
  const std::vector<TiffPage> & pages = contents.Pages;
  const TiffPage & main = *std::max_element(pages.begin(), pages.end(), [](const TiffPage & a, const TiffPage & b) {
    return std::pair(!a.IsAuxiliary, CountPixels(a)) < std::pair(!b.IsAuxiliary, CountPixels(b));
  });
  TiffStack        stack = StartTiffStack(file, main);
  std::size_t      unexplained = 0;
  for (std::size_t i = 0; i < pages.size(); ++i)
  {
    const TiffPage & page = pages[i];
    if (page.IsAuxiliary && !main.IsAuxiliary)
    {
      continue;
    }
    // A level of a pyramid has a quarter of the pixels, but for rounding.
    const bool isSmall = CountPixels(page) <= 0.3 * CountPixels(main);
    if (!isSmall && page.Fault)
    {
      std::rethrow_exception(page.Fault);
    }
    if (page.IsLike(main))
    {
      stack.Planes.push_back({ i });
    }
    else if (!isSmall)
    {
      throw std::runtime_error(fmt::format("its pages do not form one stack: page {} has {}, and page {} has {}; save "
                                           "them as separate files, as tiffsplit does",
                                           &main - pages.data() + 1,
                                           Describe(main),
                                           i + 1,
                                           Describe(page)));
    }
    // Scanners of slides do not mark their levels and labels.
    else if (!page.IsAuxiliary && !main.IsTiled)
    {
      ++unexplained;
    }
  }
  if (unexplained > 0)
  {
    Warn(fmt::format("its pages differ in size; the largest are read, and {} left out as thumbnails; tiffsplit saves "
                     "each page as a file",
                     unexplained == 1 ? "1 is" : fmt::format("{} are", unexplained)));
  }
  stack.Slices = stack.Planes.size();
  return stack;
}

void
SortTiffPlanes(const std::string & order, TiffStack & stack)
{
  const std::array           sizes{ stack.Channels, stack.Slices, stack.Frames };
  std::array<std::size_t, 3> strides{};
  std::size_t                stride = 1;
  for (const char name : order)
  {
    const std::size_t axis = std::string_view("CZT").find(name);
    strides[axis] = stride;
    stride *= sizes[axis];
  }
  const std::vector<TiffPlane> stored = stack.Planes;
  for (std::size_t i = 0; i < stored.size(); ++i)
  {
    stack.Planes[i] =
      stored[i % sizes[0] * strides[0] + i / sizes[0] % sizes[1] * strides[1] + i / sizes[0] / sizes[1] * strides[2]];
  }
}

bool
ExtendTiffStack(const TiffContents & contents, double count, TiffStack & stack)
{
  const auto       listed = static_cast<double>(stack.Planes.size());
  const TiffPlane  first = stack.Planes.front();
  const TiffPage & page = contents.Pages[first.Page];
  bool             isOneRun = page.RawSize > 0;
  for (std::size_t i = 0; i < stack.Planes.size(); ++i)
  {
    isOneRun = isOneRun && contents.Pages[stack.Planes[i].Page].RawOffset == page.RawOffset + i * page.RawSize;
  }
  if (count <= listed || !isOneRun)
  {
    return count == listed;
  }

  const std::uint64_t end = FindEndOfPixels(contents, page);
  const std::uint64_t room = (end - page.RawOffset) / page.RawSize;
  if (static_cast<double>(room) < count)
  {
    // Pages that were copied out of a stack may keep its description. ImageJ lists every page of a file below 4 GiB.
    if (room == stack.Planes.size() && end < contents.FileSize && count * static_cast<double>(page.RawSize) < 0x1p32)
    {
      return false;
    }
    throw DamagedFileError(fmt::format("{} of the {:.0f} images that its description names are there", room, count));
  }
  if (count > TiffLimits::Pages)
  {
    throw TiffLimitError::OfPages();
  }
  stack.Planes.resize(static_cast<std::size_t>(count));
  for (std::size_t i = 0; i < stack.Planes.size(); ++i)
  {
    stack.Planes[i] = { first.Page, i * page.RawSize };
  }
  stack.Slices = stack.Planes.size();
  return true;
}
} // namespace itk::ocl::io
