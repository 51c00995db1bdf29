// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/formats/nifti/NiftiPixels.h"

#include "io/Completeness.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace itk::ocl::io
{
namespace
{
struct Datatype
{
  int         Code;
  PixelFormat Format;
};

constexpr std::array<Datatype, 14> Datatypes{ {
  { NIFTI_TYPE_UINT8, { ScalarType::UInt8 } },
  { NIFTI_TYPE_INT8, { ScalarType::Int8 } },
  { NIFTI_TYPE_UINT16, { ScalarType::UInt16 } },
  { NIFTI_TYPE_INT16, { ScalarType::Int16 } },
  { NIFTI_TYPE_UINT32, { ScalarType::UInt32 } },
  { NIFTI_TYPE_INT32, { ScalarType::Int32 } },
  { NIFTI_TYPE_UINT64, { ScalarType::UInt64 } },
  { NIFTI_TYPE_INT64, { ScalarType::Int64 } },
  { NIFTI_TYPE_FLOAT32, { ScalarType::Float32 } },
  { NIFTI_TYPE_FLOAT64, { ScalarType::Float64 } },
  { NIFTI_TYPE_COMPLEX64, { ScalarType::Float32, 2, IOPixelEnum::COMPLEX } },
  { NIFTI_TYPE_COMPLEX128, { ScalarType::Float64, 2, IOPixelEnum::COMPLEX } },
  { NIFTI_TYPE_RGB24, { ScalarType::UInt8, 3, IOPixelEnum::RGB } },
  { NIFTI_TYPE_RGBA32, { ScalarType::UInt8, 4, IOPixelEnum::RGBA } },
} };

/** Values pass through a buffer of this length where they are converted or interleaved. */
constexpr std::size_t BlockLength = 1 << 16;

const PixelFormat &
GetStoredFormat(const nifti_image & header)
{
  for (const Datatype & type : Datatypes)
  {
    if (type.Code == header.datatype)
    {
      return type.Format;
    }
  }
  throw std::runtime_error(std::string("its datatype, ") + nifti_datatype_string(header.datatype) +
                           ", is not supported; save it with values of at most 64 bits");
}

/** The values of a colour or a complex number lie together in a volume, and any others in separate volumes. */
Box
BoxOfVolume(const nifti_image & header)
{
  Box::SizeType size;
  std::copy_n(header.dim + 1, size.size(), size.begin());
  return { size };
}

/** The rows of the symmetric matrix that has so many different entries, or 0. */
std::size_t
CountTensorRows(std::size_t entries)
{
  const auto rows = static_cast<std::size_t>(std::sqrt(2 * entries));
  return rows * (rows + 1) / 2 == entries ? rows : 0;
}

/** The component that each volume holds. NIfTI stores the lower triangle of a tensor, and ITK the upper. */
std::vector<std::size_t>
OrderComponents(const nifti_image & header)
{
  std::vector<std::size_t> order(header.dim[5]);
  std::iota(order.begin(), order.end(), 0);
  const std::size_t rows = header.intent_code == NIFTI_INTENT_SYMMATRIX ? CountTensorRows(order.size()) : 0;
  for (std::size_t row = 0, component = 0; row < rows; ++row)
  {
    for (std::size_t column = row; column < rows; ++column)
    {
      order[column * (column + 1) / 2 + row] = component++;
    }
  }
  return order;
}

bool
IsScaled(const nifti_image & header)
{
  constexpr double epsilon = std::numeric_limits<double>::epsilon();
  const bool       isColour = header.datatype == NIFTI_TYPE_RGB24 || header.datatype == NIFTI_TYPE_RGBA32;
  return !isColour && std::abs(header.scl_slope) > epsilon &&
         (std::abs(header.scl_slope - 1) > epsilon || std::abs(header.scl_inter) > epsilon);
}

template <typename T>
void
Scale(const nifti_image & header, T * values, std::size_t count)
{
  std::transform(values, values + count, values, [slope = header.scl_slope, intercept = header.scl_inter](T value) {
    return static_cast<T>(value * slope + intercept);
  });
}

void
ReadValues(const nifti_image & header, GzipReader & file, std::byte * values, std::size_t count)
{
  const std::size_t size = SizeOf(GetStoredFormat(header).Type);
  if (file.Read(values, count * size) < count * size)
  {
    throw DamagedFileError("the pixel data ends early");
  }
  if (size > 1 && header.byteorder != nifti_short_order())
  {
    nifti_swap_Nbytes(count, size, values);
  }
}
} // namespace

PixelFormat
ReadNiftiFormat(const nifti_image & header)
{
  if (header.intent_code >= 3000 && header.intent_code <= 3099)
  {
    throw std::runtime_error(
      "it is a CIFTI matrix, not an image; export its volume, as wb_command -cifti-separate does");
  }
  PixelFormat format = GetStoredFormat(header);
  if (header.dim[6] > 1 || header.dim[7] > 1 || (header.dim[5] > 1 && format.Components > 1) ||
      header.dim[5] > std::numeric_limits<unsigned int>::max())
  {
    throw std::runtime_error(
      "it has " + std::to_string(header.ndim) +
      " dimensions, which is more than space, time and components; split it along its last axis");
  }
  if (IsScaled(header) && format.Type != ScalarType::Float64)
  {
    format.Type = ScalarType::Float32;
  }
  if (header.dim[5] > 1)
  {
    format.Components = header.dim[5];
    const bool isTensor = header.intent_code == NIFTI_INTENT_SYMMATRIX && CountTensorRows(format.Components) > 0;
    format.Kind = isTensor                                  ? IOPixelEnum::SYMMETRICSECONDRANKTENSOR
                  : header.intent_code == NIFTI_INTENT_NONE ? IOPixelEnum::VARIABLELENGTHVECTOR
                                                            : IOPixelEnum::VECTOR;
  }
  return format;
}

void
ReadNiftiPixels(const nifti_image & header, GzipReader & file, const Box & box, std::byte * pixels)
{
  const ScalarType               stored = GetStoredFormat(header).Type;
  const ScalarType               type = ReadNiftiFormat(header).Type;
  const std::size_t              together = GetStoredFormat(header).Components;
  const std::size_t              count = box.GetNumberOfPixels() * together;
  const std::vector<std::size_t> order = OrderComponents(header);

  const Box              whole = BoxOfVolume(header);
  std::vector<std::byte> block(BlockLength * SizeOf(stored));
  for (std::size_t volume = 0; volume < order.size(); ++volume)
  {
    ForEachRun(whole, box, together, [&](std::size_t inVolume, std::size_t inBox, std::size_t runLength) {
      file.Seek(header.iname_offset + (volume * whole.GetNumberOfPixels() * together + inVolume) * SizeOf(stored));
      if (order.size() == 1 && type == stored)
      {
        ReadValues(header, file, pixels + inBox * SizeOf(type), runLength);
        return;
      }
      for (std::size_t first = 0; first < runLength; first += BlockLength)
      {
        const std::size_t length = std::min(BlockLength, runLength - first);
        std::byte * const target = pixels + ((inBox + first) * order.size() + order[volume]) * SizeOf(type);
        ReadValues(header, file, block.data(), length);
        ConvertValues(block.data(), { stored }, target, { type, order.size() }, length);
      }
    });
  }
  file.ReadToEnd();

  if (IsScaled(header) && type == ScalarType::Float64)
  {
    Scale(header, reinterpret_cast<double *>(pixels), count * order.size());
  }
  else if (IsScaled(header))
  {
    Scale(header, reinterpret_cast<float *>(pixels), count * order.size());
  }
}

NiftiHeader
MakeNiftiHeader(const AnyGrid & grid, const PixelFormat & format)
{
  // The table lists plain numbers first, so a colour or a complex number wins where NIfTI has a type for it.
  const auto         datatype = std::find_if(Datatypes.rbegin(), Datatypes.rend(), [&format](const Datatype & type) {
    const PixelFormat & held = type.Format;
    return held.Type == format.Type &&
           (held.Components == 1 || (held.Components == format.Components && held.Kind == format.Kind));
  });
  const unsigned int volumes = format.Components / datatype->Format.Components;

  std::array<std::int64_t, 8> dim{
    volumes > 1 ? 5 : static_cast<std::int64_t>(grid.size()), 1, 1, 1, 1, volumes, 1, 1
  };
  std::transform(grid.begin(), grid.end(), dim.begin() + 1, [](const Axis & axis) { return axis.Size; });
  NiftiHeader header(nifti_make_new_nim(dim.data(), datatype->Code, 0), nifti_image_free);
  if (!header)
  {
    throw std::bad_alloc();
  }
  // The library gives the unused axes the size 0, where other programs expect 1.
  std::copy(dim.begin(), dim.end(), header->dim);
  for (std::int64_t * const size : { &header->ny, &header->nz, &header->nt, &header->nu, &header->nv, &header->nw })
  {
    *size = std::max<std::int64_t>(*size, 1);
  }
  header->scl_slope = 1;
  if (volumes > 1)
  {
    const bool isTensor =
      format.Kind == IOPixelEnum::SYMMETRICSECONDRANKTENSOR || format.Kind == IOPixelEnum::DIFFUSIONTENSOR3D;
    header->intent_code = isTensor ? NIFTI_INTENT_SYMMATRIX : NIFTI_INTENT_VECTOR;
    header->intent_p1 = isTensor ? CountTensorRows(volumes) : 0;
  }
  return header;
}

void
WriteNiftiPixels(const nifti_image & header, GzipWriter & file, const PixelSource & pixels)
{
  const ScalarType               type = GetStoredFormat(header).Type;
  const std::size_t              count = BoxOfVolume(header).GetNumberOfPixels() * GetStoredFormat(header).Components;
  const std::vector<std::size_t> order = OrderComponents(header);
  const std::size_t              stride = order.size() * SizeOf(type);
  const std::size_t              blockLength = PixelsPerBlock(stride);

  std::vector<std::byte> block(blockLength * SizeOf(type));
  for (const std::size_t component : order)
  {
    for (std::size_t first = 0; first < count; first += blockLength)
    {
      const std::size_t       length = std::min(blockLength, count - first);
      const std::byte * const source = pixels(first * stride, length * stride);
      if (order.size() > 1)
      {
        ConvertValues(source + component * SizeOf(type), { type, order.size() }, block.data(), { type }, length);
      }
      file.Write(order.size() > 1 ? block.data() : source, length * SizeOf(type));
    }
  }
}
} // namespace itk::ocl::io
