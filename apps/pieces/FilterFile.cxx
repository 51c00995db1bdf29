// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "pieces/FilterFile.h"

#include "cli/Progress.h"
#include "io/Messages.h"
#include "io/PieceWriter.h"
#include "io/WriteFile.h"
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
RunEachPiece(InputFile *                                                input,
             const FileFilter &                                         filter,
             const fs::path &                                           output,
             const std::vector<Piece> &                                 pieces,
             const std::function<void(const AnyImage &, const Box &)> & store)
{
  const ProgressStep all(shareOfFiltering);
  const auto         pixels = static_cast<double>(BoxOf(filter.Output).GetNumberOfPixels());
  for (const Piece & piece : pieces)
  {
    const ProgressStep step(static_cast<double>(piece.Output.GetNumberOfPixels()) / pixels);
    const AnyImage     result = NameInMemoryError("cannot compute " + Quote(output), [&] {
      return filter.Run(input ? input->ReadPart(piece.Input) : AnyImage(), piece);
    });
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

/** With the bytes of the filter's argument and result. */
PieceNeeds
AllNeedsOf(const InputFile * input, const FileFilter & filter)
{
  PieceNeeds needs = filter.Needs;
  needs.BytesPerInputPixel += input ? static_cast<double>(BytesPerPixel(input->GetHeader().Format)) : 0;
  needs.BytesPerOutputPixel += static_cast<double>(BytesPerPixel(filter.Format));
  return needs;
}

/** An output that is written at once is in memory again when it is read back. */
double
CountHeldBytes(const FileFilter & filter)
{
  return 2 * CountBytes(filter.Output, filter.Format);
}

/** Pieces would go on for hours, and fill the disk for every other program too. */
void
RequireDiskSpace(const OutputFolder & folder, const fs::path & name, const FileFilter & filter)
{
  const double bytes = CountBytes(filter.Output, filter.Format);
  if (const auto free = static_cast<double>(fs::space(folder.GetTemporaryPath()).available); bytes > free)
  {
    throw std::runtime_error("cannot write " + Quote(folder.GetPath() / name) + ": its " + FormatSize(filter.Output) +
                             " pixels take " + FormatByteCount(bytes) + ", and the disk has room for " +
                             FormatByteCount(free) + "; free some space, or write to another disk");
  }
}

/** Also limits the device, which gets a quarter of the room. */
std::vector<Piece>
PlanJob(const InputFile *  input,
        const FileFilter & filter,
        const fs::path &   output,
        bool               outputStreams,
        const HostMemory & memory)
{
  const double heldInput =
    !input || input->Streams() ? 0 : CountBytes(input->GetHeader().Axes, input->GetHeader().Format);
  const double heldOutput = outputStreams ? 0 : CountHeldBytes(filter);
  const double held = heldInput + heldOutput;
  // Pieces need some room beside what is held.
  const double least = 1.25 * held;
  if (least > memory.Limit)
  {
    throw input && heldInput > heldOutput ? DoesNotStreamError("read", input->GetPath(), least, memory.Limit)
                                          : DoesNotStreamError("write", output, least, memory.Limit);
  }

  for (const double room : { (least > memory.Share ? memory.Limit : memory.Share) - held, memory.Limit - held })
  {
    if (auto pieces = PlanPieces(BoxOf(filter.Output), AllNeedsOf(input, filter), 0.75 * room); !pieces.empty())
    {
      LimitDeviceInHostMemory(0.25 * room);
      return pieces;
    }
  }
  throw std::runtime_error("even a small piece of " + Quote(output) + " needs more of the input than fits in " +
                           FormatBytes(static_cast<std::uint64_t>(memory.Limit)) +
                           " of host memory; give a larger --host-memory");
}
} // namespace

bool
FitsAtOnce(const InputFile * input, const FileFilter & filter, const HostMemory & memory)
{
  const Piece whole{ BoxOf(filter.Output), input ? BoxOf(input->GetHeader().Axes) : Box() };
  return std::max(AllNeedsOf(input, filter).BytesFor(whole), CountHeldBytes(filter)) <= memory.Share;
}

void
FilterInPieces(InputFile *        input,
               const FileFilter & filter,
               OutputFolder &     folder,
               const fs::path &   name,
               const PathList &   inputs,
               const HostMemory & memory)
{
  const fs::path output = folder.GetPath() / name;
  const bool     outputStreams = CanWriteInPieces(output, filter.Output, filter.Format, filter.Compresses);
  if (outputStreams)
  {
    RequireDiskSpace(folder, name, filter);
  }
  const std::vector<Piece> pieces = PlanJob(input, filter, output, outputStreams, memory);
  if (input)
  {
    input->PrepareParts(folder.GetPath(), memory);
  }

  if (outputStreams)
  {
    PieceWriter writer(folder, name, filter.Output, inputs, filter.Compresses);
    RunEachPiece(
      input, filter, output, pieces, [&](const AnyImage & pixels, const Box & box) { writer.Write(pixels, box); });
    const ProgressStep step(1 - shareOfFiltering);
    WarnOfLostGeometry(filter.Output, writer.Finish([](double share) { const ProgressStep piece(share); }), output);
    return;
  }
  AnyImage result(filter.Output, filter.Format);
  RunEachPiece(
    input, filter, output, pieces, [&](const AnyImage & pixels, const Box & box) { PastePart(pixels, box, result); });
  WriteCheckedImage(result, folder, name, filter.Compresses, { input ? input->GetPath() : "", filter.GridSource });
}

void
FilterFile(InputFile &        input,
           const FileFilter & filter,
           const fs::path &   output,
           const PathList &   inputs,
           const HostMemory & memory)
{
  RequireWritable(output, filter.Output, filter.Format);
  OutputFolder folder(output.parent_path());
  if (FitsAtOnce(&input, filter, memory))
  {
    const Piece whole{ BoxOf(filter.Output), BoxOf(input.GetHeader().Axes) };
    WriteCheckedImage(RunInOnePiece(input, filter, whole),
                      folder,
                      output.filename(),
                      filter.Compresses,
                      { input.GetPath(), filter.GridSource });
  }
  else
  {
    FilterInPieces(&input, filter, folder, output.filename(), inputs, memory);
  }
  folder.Commit(inputs);
}
} // namespace itk::ocl::apps
