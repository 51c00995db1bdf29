// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "ParallelGzip.h"

#include "itkMultiThreaderBase.h"
#include "itk_zlib.h"

#include <array>
#include <istream>
#include <ostream>
#include <vector>

namespace itk::ocl
{
namespace
{
/** Each piece starts with an empty window of 32 KiB, which costs little at this length. */
constexpr std::size_t PieceBytes = 1 << 20;

/** So that pieces of unequal difficulty even out. */
constexpr std::size_t PiecesPerThread = 4;

struct Piece
{
  std::vector<char> plain;
  std::vector<char> packed;
  uLong             checksum{};
};

/** Deflate blocks that end on a byte and are not final, so that pieces can follow each other. None if zlib fails. */
void
Deflate(Piece & piece)
{
  constexpr int defaultMemoryLevel = 8;
  constexpr int flushBytes = 16;
  z_stream      stream{};
  piece.packed.resize(compressBound(piece.plain.size()) + flushBytes);
  bool isDone =
    deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, -MAX_WBITS, defaultMemoryLevel, Z_DEFAULT_STRATEGY) ==
    Z_OK;
  stream.next_in = reinterpret_cast<Bytef *>(piece.plain.data());
  stream.avail_in = static_cast<uInt>(piece.plain.size());
  stream.next_out = reinterpret_cast<Bytef *>(piece.packed.data());
  stream.avail_out = static_cast<uInt>(piece.packed.size());
  piece.checksum = crc32(0, stream.next_in, stream.avail_in);
  isDone = isDone && deflate(&stream, Z_SYNC_FLUSH) == Z_OK && stream.avail_out > 0;
  piece.packed.resize(isDone ? stream.total_out : 0);
  deflateEnd(&stream);
}

void
WriteLittleEndian(std::ostream & output, std::uint64_t value)
{
  for (int shift = 0; shift < 32; shift += 8)
  {
    output.put(static_cast<char>(value >> shift));
  }
}
} // namespace

bool
CompressInParallel(std::istream & input, std::ostream & output)
{
  constexpr std::array<char, 10> header{ '\x1f', '\x8b', Z_DEFLATED, 0, 0, 0, 0, 0, 0, '\xff' };
  constexpr std::array<char, 2>  emptyFinalBlock{ 3, 0 };
  output.write(header.data(), header.size());

  const auto         threader = MultiThreaderBase::New();
  std::vector<Piece> pieces(PiecesPerThread * threader->GetMaximumNumberOfThreads());
  threader->SetNumberOfWorkUnits(static_cast<ThreadIdType>(pieces.size()));
  uLong         checksum = 0;
  std::uint64_t length = 0;
  while (input && output)
  {
    for (Piece & piece : pieces)
    {
      piece.plain.resize(input ? PieceBytes : 0);
      piece.plain.resize(input.read(piece.plain.data(), static_cast<std::streamsize>(piece.plain.size())).gcount());
    }
    threader->ParallelizeArray(
      0, pieces.size(), [&pieces](SizeValueType number) { Deflate(pieces[number]); }, nullptr);
    for (const Piece & piece : pieces)
    {
      if (piece.packed.empty())
      {
        return false;
      }
      output.write(piece.packed.data(), static_cast<std::streamsize>(piece.plain.empty() ? 0 : piece.packed.size()));
      checksum = crc32_combine(checksum, piece.checksum, static_cast<long>(piece.plain.size()));
      length += piece.plain.size();
    }
  }
  output.write(emptyFinalBlock.data(), emptyFinalBlock.size());
  WriteLittleEndian(output, checksum);
  WriteLittleEndian(output, length);
  return !input.bad() && output.flush();
}
} // namespace itk::ocl
