// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "ops/RecursivePass.h"

#include "KernelSources.h"
#include "blocks/Launching.h"
#include "ops/RecursiveCoefficients.h"
#include "runtime/Device.h"

namespace itk::ocl
{
namespace
{
/** As in Recursive.cl. */
enum class Phase : cl_int
{
  WholeLines,
  SummariseTiles,
  FinishTiles
};

constexpr std::int64_t CostPerSample = 64;


/** How a work group covers its share of the lines. */
struct Tiling
{
  std::int64_t realBytes{};
  std::int64_t segmentLength{};
  bool         usesLocalTile{};
  std::int64_t items{};
  std::int64_t lanes{};
  std::int64_t segments{};

  std::size_t
  StateBytes() const
  {
    return items * 8 * realBytes;
  }
  std::size_t
  EntryBytes() const
  {
    return items * 2 * realBytes;
  }
  std::size_t
  StagedBytes() const
  {
    return (usesLocalTile ? items * segmentLength * 33 / 32 + 1 : 1) * realBytes;
  }
  std::size_t
  LocalBytes() const
  {
    return this->StateBytes() + this->EntryBytes() + this->StagedBytes();
  }
  std::int64_t
  TileLength() const
  {
    return segments * segmentLength;
  }
};

/** Chooses the largest group whose local buffer stays under the cap. */
Tiling
FitLocalBuffer(const Job & job, std::int64_t inner, const RecursivePassOptions & options)
{
  const OclDeviceInfo & device = job.GetDeviceInfo();
  // Compilers keep a little local memory for themselves.
  const std::uint64_t cap = std::min<std::uint64_t>(options.maximumLocalBytes, device.LocalMemoryBytes - 256);

  Tiling tiling;
  tiling.realBytes = static_cast<std::int64_t>(SizeOf(options.real));
  tiling.segmentLength = device.IsGpu && options.real == ScalarType::Float32 ? 32 : 16;
  for (const bool usesLocalTile : { inner == 1, false })
  {
    tiling.usesLocalTile = usesLocalTile;
    for (tiling.items = static_cast<std::int64_t>(job.GetDevice().groups.Fit(usesLocalTile ? 128 : 256));
         tiling.items > 0;
         tiling.items /= 2)
    {
      if (tiling.LocalBytes() <= cap)
      {
        return tiling;
      }
    }
  }
  tiling.items = 1;
  job.Fail("a local buffer of " + std::to_string(cap) +
           " bytes is too small. Call SetMaximumLocalBufferSize with at least " + std::to_string(tiling.LocalBytes()) +
           '.');
}

void
ShapeTile(Tiling & tiling, std::int64_t inner, std::int64_t length)
{
  // Eight lanes side by side fill a sector of memory. A line that needs several tiles is read twice.
  constexpr std::int64_t sector = 8;
  const std::int64_t     fewestLanes = std::min({ inner, sector, tiling.items });
  tiling.segments = DivideUp(length, tiling.segmentLength);
  if (tiling.segments * fewestLanes > tiling.items)
  {
    // A small group gives up lanes first, because each tile of a line takes memory for its states.
    const std::int64_t mostLanes = std::max<std::int64_t>(tiling.items / 8, 4);
    tiling.segments = std::max<std::int64_t>(tiling.items / std::min({ inner, 2 * sector, mostLanes }), 1);
  }
  tiling.lanes = tiling.items / tiling.segments;
  if (!tiling.usesLocalTile && tiling.lanes > sector)
  {
    tiling.lanes -= tiling.lanes % sector;
  }
}

void
AddPair(Kernel & kernel, ScalarType real, const ComplexPair & pair)
{
  kernel.AddReals(real, { pair[0].real(), pair[0].imag(), pair[1].real(), pair[1].imag() });
}
} // namespace

std::uint64_t
ScratchOfRecursivePass(const Job & job, const Layout & layout, unsigned int axis, const RecursivePassOptions & options)
{
  // The kernel may allow smaller groups than the local buffer does, so this counts on half.
  Tiling tiling = FitLocalBuffer(job, layout.Stride(axis), options);
  tiling.items = DivideUp(tiling.items, 2);
  const std::int64_t length = layout.region.size[axis];
  ShapeTile(tiling, layout.Stride(axis), length);
  const std::int64_t tilesPerLine = DivideUp(length, tiling.TileLength());
  return tilesPerLine == 1 ? 0 : 10 * tiling.realBytes * tilesPerLine * (layout.ScalarCount() / length);
}

void
RunRecursivePass(Job &                        job,
                 const Volume &               input,
                 const Volume &               output,
                 const RecursiveGaussian &    gaussian,
                 const RecursivePassOptions & options)
{
  const ScalarType real = options.real;
  const cl_long    inner = input.Stride(gaussian.axis);
  const cl_long    length = input.region.size[gaussian.axis];
  const cl_long    lineCount = input.ScalarCount() / length;

  Tiling  tiling = FitLocalBuffer(job, inner, options);
  Defines defines = PixelDefines(job, input, output, real);
  defines.Set("SEGMENT", tiling.segmentLength)
    .Set("USES_LOCAL_TILE", tiling.usesLocalTile)
    .Set("ROUNDED", options.rounded);
  defines.Set("HALVES", output.region.size[gaussian.axis] != length);
  const std::string source = ProgramSource({ kernels::Recursive });
  Kernel            filter(job, source, "FilterTiles", defines);
  tiling.items = static_cast<std::int64_t>(filter.FitGroup(tiling.items));
  ShapeTile(tiling, inner, length);
  const cl_long tilesPerLine = DivideUp(length, tiling.TileLength());

  Layout summary{ real, 1, 1, {} };
  summary.region.size[0] = tilesPerLine == 1 ? 1 : 2 * tilesPerLine * lineCount;
  const Volume tileEntries = job.Allocate(summary);
  summary.components = 4;
  const Volume tileStates = job.Allocate(summary);

  const RecursiveCoefficients coefficients(gaussian);
  const auto                  filterTiles = [&](Phase phase) {
    filter.SetArguments(FirstItem,
                        input,
                        output,
                        tileStates,
                        tileEntries,
                        cl::Local(tiling.StateBytes()),
                        cl::Local(tiling.EntryBytes()),
                        cl::Local(tiling.StagedBytes()),
                        inner,
                        length,
                        lineCount,
                        tilesPerLine,
                        static_cast<cl_int>(tiling.lanes),
                        static_cast<cl_int>(tiling.segments),
                        phase);
    AddPair(filter, real, coefficients.PolesToThe(1));
    AddPair(filter, real, coefficients.PolesToThe(static_cast<double>(tiling.segmentLength - 1)));
    AddPair(filter, real, coefficients.forwardGains);
    AddPair(filter, real, coefficients.backwardGains);
    filter.AddReals(real, { coefficients.directGain });
    LaunchItems(filter,
                DivideUp(lineCount, tiling.lanes) * tilesPerLine * tiling.items,
                tiling.items,
                CostPerSample * tiling.segmentLength);
  };

  if (tilesPerLine == 1)
  {
    filterTiles(Phase::WholeLines);
    return;
  }
  filterTiles(Phase::SummariseTiles);
  Kernel carry(job, source, "CarryAcrossTiles", defines);
  carry.SetArguments(FirstItem, tileStates, tileEntries, lineCount, tilesPerLine);
  AddPair(carry, real, coefficients.PolesToThe(1));
  AddPair(carry, real, coefficients.PolesToThe(static_cast<double>(tiling.TileLength() - 1)));
  LaunchItems(carry, 2 * lineCount, carry.FitGroup(64), CostPerSample * tilesPerLine);
  filterTiles(Phase::FinishTiles);
}
} // namespace itk::ocl
