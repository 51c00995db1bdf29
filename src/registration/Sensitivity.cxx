// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/Sensitivity.h"

#include <algorithm>
#include <cmath>

namespace itk::ocl::reg
{
namespace
{
constexpr int MostProbes = 256;
constexpr int MostProbesWithMask = 1024;
/** Short enough for a display's watchdog. */
constexpr int MostPairsPerLaunch = 1 << 26;

/** Evenly spread, from one corner to the opposite one, and out of step with the lattice's lines. */
std::vector<cl_int>
ChooseProbes(int count, int most)
{
  constexpr double    goldenRatio = 0.6180339887498949;
  std::vector<cl_int> probes(std::min(count, most));
  for (std::size_t probe = 0; probe < probes.size(); ++probe)
  {
    const double within = std::fmod(goldenRatio * static_cast<double>(probe), 1.0);
    probes[probe] =
      static_cast<cl_int>((static_cast<double>(probe) + within) * count / static_cast<double>(probes.size()));
  }
  probes.back() = count - 1;
  return probes;
}
} // namespace

std::vector<double>
EstimateScales(const Cost & cost)
{
  // The points stand for equal parts of the whole image, whatever the level.
  const LevelSetting & setting = cost.GetSetting();
  const Term &         term = cost.GetFirstTerm();
  const Grid &         image = term.GetPlan().fixed.image->grid;
  const Affine         toLevel = term.GetFixed().grid.pointToIndex.After(image.indexToPoint);
  PointLattice         lattice;
  for (unsigned int axis = 0; axis < setting.inputs.GetDimension(); ++axis)
  {
    lattice.counts[axis] = std::min<std::int64_t>(image.region.size[axis], 16);
    const double part = static_cast<double>(image.region.size[axis]) / static_cast<double>(lattice.counts[axis]);
    lattice.step[axis] = toLevel.matrix[axis][axis] * part;
    lattice.first[axis] = toLevel.matrix[axis][axis] * (part - 1) / 2 + toLevel.offset[axis];
  }

  const std::int64_t count = setting.shape.parameterCount;
  const Volume       sums = setting.launcher.Allocate(ScalarType::Float32, count);
  Kernel             kernel = term.MakeKernel("SumSquaredSlopes");
  kernel.SetArguments(term.PlaceFrames(lattice, false), static_cast<cl_int>(lattice.Count()), setting.parameters, sums);
  setting.launcher.Launch(kernel, count);

  std::vector<double> scales;
  const double        negligible = std::pow(1e-5 * DiameterOf(image), 2);
  for (const float sum : setting.launcher.Receive<cl_float>(sums, count))
  {
    // A parameter that moves nothing, as across a single slice, stays as it is. A shift's scale is exactly 1.
    const double scale = sum / static_cast<double>(lattice.Count());
    scales.push_back(scale == 1 || scale > negligible ? scale : 0);
  }
  scales.resize(setting.shape.valueCount);
  return scales;
}

Sensitivity::Sensitivity(const Cost & cost, int pointCount)
{
  const Term &   term = cost.GetFirstTerm();
  const Region & box = term.GetFixed().box;
  // A thin mask may lie between the points.
  for (std::int64_t wish = pointCount; wish < 8 * (std::int64_t{ pointCount } + box.PixelCount()); wish *= 8)
  {
    const PointLattice lattice = LatticeOfAbout(box, wish);
    m_Frames = term.PlaceFrames(lattice, true);
    m_Count = static_cast<int>(lattice.Count());
    if (this->Couple(cost))
    {
      return;
    }
  }
  cost.GetSetting().launcher.GetJob().Fail(
    "the fixed mask holds too few pixels of this level to estimate the size of the steps. Give a larger mask, or use "
    "fewer resolutions or (ErodeMask \"false\").");
}

std::uint64_t
Sensitivity::CountBytes(int pointCount)
{
  return (sizeof(cl_float4) + sizeof(cl_float)) * (2 * std::uint64_t(pointCount) + MostProbesWithMask);
}

bool
Sensitivity::Couple(const Cost & cost)
{
  const LevelSetting &      setting = cost.GetSetting();
  const Launcher &          launcher = setting.launcher;
  const Term &              term = cost.GetFirstTerm();
  const std::vector<cl_int> probes =
    ChooseProbes(m_Count, term.GetFixed().cellCount > 0 ? MostProbesWithMask : MostProbes);
  const auto   probeCount = static_cast<int>(probes.size());
  const Volume terms = launcher.Allocate(ScalarType::Float32, 4 * probeCount);

  Kernel kernel = term.MakeKernel("CoupleFrames");
  kernel.SetArguments(0,
                      launcher.Send(probes),
                      m_Frames,
                      m_Count,
                      ToInt4(setting.shape.nodeCounts),
                      setting.parameters,
                      cost.GetScales(),
                      terms);
  const int perLaunch = std::max(MostPairsPerLaunch / m_Count, 1);
  for (int first = 0; first < probeCount; first += perLaunch)
  {
    kernel.SetArguments(first);
    launcher.Launch(kernel, std::min(perLaunch, probeCount - first));
  }

  int placed = 0;
  for (const cl_float4 & found : launcher.Receive<cl_float4>(terms, probeCount))
  {
    if (found.s[0] >= 0)
    {
      ++placed;
      traceOfC += (found.s[0] - traceOfC) / placed;
      traceOfCC += (found.s[2] - traceOfCC) / placed;
      mostOfJJ = std::max<double>(mostOfJJ, found.s[1]);
      mostOfJCJ = std::max<double>(mostOfJCJ, found.s[3]);
    }
  }
  return placed > 0;
}

std::vector<float>
Sensitivity::Sweep(Cost & cost, const Volume & vector) const
{
  const LevelSetting & setting = cost.GetSetting();
  const Launcher &     launcher = setting.launcher;
  const Volume         unscaled = cost.MakeVector();
  const Volume         lengths = launcher.Allocate(ScalarType::Float32, m_Count);
  cost.Combine(unscaled, 0, vector, 1, vector, true);

  Kernel kernel = cost.GetFirstTerm().MakeKernel("SweepFrames");
  kernel.SetArguments(m_Frames, m_Count, ToInt4(setting.shape.nodeCounts), setting.parameters, unscaled, lengths);
  launcher.Launch(kernel, launcher.GroupsFor(m_Count));
  std::vector<float> found = launcher.Receive<cl_float>(lengths, m_Count);
  found.erase(std::remove(found.begin(), found.end(), -1.0F), found.end());
  return found;
}
} // namespace itk::ocl::reg
