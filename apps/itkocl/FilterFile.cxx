// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "FilterFile.h"

#include "cli/Progress.h"
#include "io/Messages.h"
#include "io/WriteImage.h"

#include "itkOclRuntime.h"

namespace itk::ocl::apps
{
using namespace io;

namespace
{
namespace fs = std::filesystem;

/** The rest of a job is finishing its file. */
constexpr double shareOfFiltering = 0.9;

/** Keeps a device whose memory is the host's to about `bytes`. */
void
LimitDeviceInHostMemory(double bytes)
{
  constexpr std::uint64_t leastLimit = 1 << 20;
  OclDeviceInfo           device;
  try
  {
    device = OclRuntime::GetDevice();
  }
  catch (const ExceptionObject &)
  {
    // The filter reports this, or falls back.
    return;
  }
  const std::uint64_t limit = std::max(static_cast<std::uint64_t>(bytes), leastLimit);
  const std::uint64_t chosen = OclRuntime::GetMemoryLimit();
  if ((device.IsCpu || device.SharesHostMemory) && limit < (chosen > 0 ? chosen : device.GlobalMemoryBytes / 2))
  {
    OclRuntime::SetMemoryLimit(limit);
  }
}

void
RunEachPiece(InputFile &                                                input,
             const FileFilter &                                         filter,
             const std::vector<Piece> &                                 pieces,
             const std::function<void(const AnyImage &, const Box &)> & store)
{
  const ProgressStep all(shareOfFiltering);
  const auto         pixels = static_cast<double>(BoxOf(filter.Output).GetNumberOfPixels());
  for (const Piece & piece : pieces)
  {
    const ProgressStep step(static_cast<double>(piece.Output.GetNumberOfPixels()) / pixels);
    const AnyImage     result = NameInMemoryError("cannot filter " + Quote(input.GetPath()),
                                              [&] { return filter.Run(input.ReadPart(piece.Input), piece); });
    store(result, piece.Output);
  }
}

AnyImage
RunInOnePiece(InputFile & input, const FileFilter & filter, const Piece & whole)
{
  const AnyImage     pixels = input.TakeWhole();
  const ProgressStep step(shareOfFiltering);
  return NameInMemoryError("cannot filter " + Quote(input.GetPath()), [&] { return filter.Run(pixels, whole); });
}
} // namespace

void
FilterFile(InputFile &        input,
           const FileFilter & filter,
           const fs::path &   output,
           const PathList &   inputs,
           const HostMemory & memory)
{
  RequireWritable(output, filter.Output, filter.Format);

  const ImageHeader & header = input.GetHeader();
  const Piece         whole{ BoxOf(filter.Output), BoxOf(header.Axes) };
  const ImageSources  sources{ input.GetPath(), filter.GridSource };
  PieceNeeds          needs = filter.Needs;
  needs.BytesPerInputPixel += static_cast<double>(BytesPerPixel(header.Format));
  needs.BytesPerOutputPixel += static_cast<double>(BytesPerPixel(filter.Format));
  // An output that is written at once is in memory again when it is read back.
  const double outputBytes = 2 * CountBytes(filter.Output, filter.Format);
  if (std::max(needs.BytesFor(whole), outputBytes) <= memory.Share)
  {
    WriteImage(RunInOnePiece(input, filter, whole), output, inputs, sources);
    return;
  }

  if (header.Streams)
  {
    input.RequireComplete(memory);
  }
  const bool   outputStreams = CanWriteInPieces(output, filter.Output, filter.Format);
  const double heldInput = header.Streams ? 0 : CountBytes(header.Axes, header.Format);
  const double heldOutput = outputStreams ? 0 : outputBytes;
  const double held = heldInput + heldOutput;
  // Pieces need some room beside what is held.
  const double least = 1.25 * held;
  if (least > memory.Limit)
  {
    throw heldInput > heldOutput ? DoesNotStreamError("read", input.GetPath(), least, memory.Limit)
                                 : DoesNotStreamError("write", output, least, memory.Limit);
  }

  // A quarter of the room is left to the device.
  double             room = (least > memory.Share ? memory.Limit : memory.Share) - held;
  std::vector<Piece> pieces = PlanPieces(whole.Output, needs, 0.75 * room);
  if (pieces.empty() && room < memory.Limit - held)
  {
    room = memory.Limit - held;
    pieces = PlanPieces(whole.Output, needs, 0.75 * room);
  }
  if (pieces.empty())
  {
    throw std::runtime_error("even a small piece of " + Quote(output) + " needs more of the input than fits in " +
                             FormatBytes(static_cast<std::uint64_t>(memory.Limit)) +
                             " of host memory; give a larger --host-memory");
  }
  LimitDeviceInHostMemory(0.25 * room);

  if (outputStreams)
  {
    PieceWriter writer(output, filter.Output, inputs);
    RunEachPiece(input, filter, pieces, [&](const AnyImage & pixels, const Box & box) { writer.Write(pixels, box); });
    const ProgressStep step(1 - shareOfFiltering);
    writer.Commit([](double share) { const ProgressStep piece(share); });
    return;
  }
  AnyImage result(filter.Output, filter.Format);
  RunEachPiece(
    input, filter, pieces, [&](const AnyImage & pixels, const Box & box) { PastePart(pixels, box, result); });
  WriteImage(result, output, inputs, sources);
}
} // namespace itk::ocl::apps
