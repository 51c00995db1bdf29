// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/formats/nifti/NiftiHeader.h"

#include "io/Completeness.h"
#include "io/Messages.h"
#include "io/formats/GzipReader.h"

#include "itksys/SystemTools.hxx"

#include <algorithm>
#include <cstring>
#include <limits>

namespace itk::ocl::io
{
namespace
{
namespace fs = std::filesystem;

/** In a .nii file, these bytes follow the header and say whether it has extensions. */
constexpr std::int64_t ExtenderSize = sizeof(nifti1_extender);

struct StoredHeader
{
  explicit StoredHeader(const fs::path & file)
    : Size(GzipReader(file).Read(&Second, sizeof(Second)))
    , Version(Size < sizeof(First) ? -1 : nifti_header_version(reinterpret_cast<const char *>(&Second), Size))
  {
    std::memcpy(&First, &Second, sizeof(First));
  }

  nifti_1_header First{};
  nifti_2_header Second{};
  std::size_t    Size;
  int            Version;
};

/** The library would run over any number of axes, and take a negative size for 1. */
template <typename THeader>
bool
HasValidDim(THeader header)
{
  if (header.sizeof_hdr != sizeof(header))
  {
    nifti_swap_Nbytes(std::size(header.dim), sizeof(header.dim[0]), header.dim);
  }
  return header.dim[0] >= 1 && header.dim[0] <= 7 &&
         *std::min_element(header.dim + 1, header.dim + 1 + header.dim[0]) >= 0;
}

nifti_image *
Convert(const StoredHeader & stored)
{
  if (stored.Version == 1)
  {
    nifti_image * const header = HasValidDim(stored.First) ? nifti_convert_n1hdr2nim(stored.First, nullptr) : nullptr;
    // ITK computes the qform in float, and its geometry is to be met exactly.
    for (int i = 0; header && i < 16; ++i)
    {
      double & entry = header->qto_xyz.m[i / 4][i % 4];
      entry = static_cast<float>(entry);
    }
    return header;
  }
  if (stored.Version != 2 || stored.Size < sizeof(nifti_2_header))
  {
    throw DamagedFileError("the header ends early");
  }
  return HasValidDim(stored.Second) ? nifti_convert_n2hdr2nim(stored.Second, nullptr) : nullptr;
}

/** Settles the offsets that do not say outright where the pixels are, and checks that they are there. */
void
LocatePixels(nifti_image & header, const NiftiFiles & files, std::int64_t headerSize)
{
  if (!fs::exists(files.Pixels))
  {
    throw std::runtime_error("its data file " + Quote(files.Pixels) + " is missing; put it there");
  }
  double bytes = header.nbyper;
  for (int axis = 1; axis <= 7; ++axis)
  {
    bytes *= static_cast<double>(header.dim[axis]);
  }
  GzipReader pixels(files.Pixels);
  const auto countSpareBytes = [&] {
    return static_cast<std::int64_t>(std::max(static_cast<double>(pixels.CountBytes()) - bytes, 0.0));
  };
  if (files.Header == files.Pixels && header.iname_offset < headerSize + ExtenderSize)
  {
    // The standard puts the pixels after the extender, which some writers leave out.
    header.iname_offset = headerSize + (countSpareBytes() == headerSize ? 0 : ExtenderSize);
  }
  else if (header.iname_offset < 0)
  {
    header.iname_offset = countSpareBytes();
  }
  pixels.RequireRoomFor(static_cast<double>(header.iname_offset) + bytes);
}

template <typename THeader>
std::string
WithExtender(const THeader & header)
{
  return std::string(reinterpret_cast<const char *>(&header), sizeof(header)) + std::string(ExtenderSize, '\0');
}
} // namespace

std::optional<NiftiFiles>
NameNiftiFiles(const fs::path & name)
{
  using itksys::SystemTools;
  const bool        isCompressed = SystemTools::LowerCase(name.extension()) == ".gz";
  const fs::path    plain = isCompressed ? fs::path(name).replace_extension() : name;
  const std::string extension = SystemTools::LowerCase(plain.extension());
  const auto        sibling = [&](const char * lower) {
    const std::string other = plain.extension() == extension ? lower : SystemTools::UpperCase(lower);
    return fs::path(plain).replace_extension(other).concat(isCompressed ? name.extension().string() : "");
  };
  if (extension != ".nii" && extension != ".hdr" && extension != ".img")
  {
    return std::nullopt;
  }
  return NiftiFiles{ extension == ".img" ? sibling(".hdr") : name,
                     extension == ".hdr" ? sibling(".img") : name,
                     isCompressed };
}

std::optional<NiftiFiles>
FindNiftiFiles(const fs::path & name)
{
  std::optional<NiftiFiles> files = NameNiftiFiles(name);
  if (files && files->Header != files->Pixels)
  {
    fs::path &     other = files->Header == name ? files->Pixels : files->Header;
    const bool     isUpperCase = other.extension() == ".IMG" || other.extension() == ".HDR";
    const fs::path otherForm =
      files->IsCompressed ? fs::path(other).replace_extension() : fs::path(other).concat(isUpperCase ? ".GZ" : ".gz");
    if (!fs::exists(other) && fs::exists(otherForm))
    {
      other = otherForm;
    }
  }
  return files;
}

bool
HasNiftiHeader(const fs::path & file)
{
  return fs::is_regular_file(file) && StoredHeader(file).Version > 0;
}

NiftiHeader
ReadNiftiHeader(const NiftiFiles & files)
{
  const StoredHeader stored(files.Header);
  NiftiHeader        header(Convert(stored), nifti_image_free);
  if (!header)
  {
    throw std::runtime_error("its header has no valid dim or datatype; mend it, or export the image again");
  }
  std::fill(header->dim + header->ndim + 1, std::end(header->dim), 1);
  LocatePixels(*header, files, stored.Version == 1 ? sizeof(nifti_1_header) : sizeof(nifti_2_header));
  return header;
}

std::string
EncodeNiftiHeader(nifti_image header, bool isOneFile)
{
  if (*std::max_element(std::begin(header.dim), std::end(header.dim)) <= std::numeric_limits<std::int16_t>::max())
  {
    nifti_1_header first{};
    header.nifti_type = isOneFile ? NIFTI_FTYPE_NIFTI1_1 : NIFTI_FTYPE_NIFTI1_2;
    header.iname_offset = isOneFile ? sizeof(first) + ExtenderSize : 0;
    nifti_convert_nim2n1hdr(&header, &first);
    return WithExtender(first);
  }
  nifti_2_header second{};
  header.iname_offset = isOneFile ? sizeof(second) + ExtenderSize : 0;
  nifti_convert_nim2n2hdr(&header, &second);
  // The library leaves out the half that shows a change of line endings.
  std::memcpy(second.magic, isOneFile ? "n+2\0\r\n\032\n" : "ni2\0\r\n\032\n", sizeof(second.magic));
  return WithExtender(second);
}
} // namespace itk::ocl::io
