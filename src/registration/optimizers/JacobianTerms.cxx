// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/optimizers/JacobianTerms.h"

#include "registration/Diagnosis.h"
#include "registration/series/FrameParameters.h"

#include <algorithm>
#include <cmath>

namespace itk::ocl::reg
{
namespace
{
constexpr int MostChosenPoints = 256;
constexpr int MostChosenPointsWithMask = 1024;
/** Short enough for a display's watchdog. */
constexpr int MostPairsPerLaunch = 1 << 26;

/** Evenly spread, from one corner to the opposite one, and out of step with the lattice's lines. */
std::vector<cl_int>
ChoosePoints(int count, int most)
{
  constexpr double    goldenRatio = 0.6180339887498949;
  std::vector<cl_int> chosen(std::min(count, most));
  for (std::size_t choice = 0; choice < chosen.size(); ++choice)
  {
    const double within = std::fmod(goldenRatio * static_cast<double>(choice), 1.0);
    chosen[choice] =
      static_cast<cl_int>((static_cast<double>(choice) + within) * count / static_cast<double>(chosen.size()));
  }
  chosen.back() = count - 1;
  return chosen;
}
} // namespace

JacobianTerms::JacobianTerms(const Cost & cost, int pointCount)
{
  const Term &         term = cost.GetFirstTerm();
  const Region &       box = term.GetFixed().cells.box;
  const LevelContext & context = cost.GetContext();
  const int            frames = context.inputs.CountFrames();
  m_Frames = SendFrameWeights(context.launcher, context.shape, frames);
  pointCount = static_cast<int>(DivideUp(pointCount, frames));
  // A thin mask may lie between the points.
  for (std::int64_t wish = pointCount; wish < 8 * (std::int64_t{ pointCount } + box.PixelCount()); wish *= 8)
  {
    const PointLattice lattice = LatticeOfAbout(box, wish);
    m_Points = term.PlacePoints(lattice, frames, true);
    m_Count = static_cast<int>(lattice.Count() * frames);
    if (this->Measure(cost))
    {
      return;
    }
  }
  FailForSmallFixedMask(term, true);
}

std::uint64_t
JacobianTerms::CountBytes(int pointCount)
{
  return (sizeof(cl_float4) + sizeof(cl_float)) * (2 * std::uint64_t(pointCount) + MostChosenPointsWithMask);
}

void
JacobianTerms::AddPointArguments(Kernel & kernel, const LevelContext & context) const
{
  kernel.AddArguments(m_Points, m_Count, ToInt4(context.shape.nodeCounts));
  kernel.AddArguments(static_cast<cl_int>(context.shape.CountFrameValues()), m_Frames, context.parameters);
}

bool
JacobianTerms::Measure(const Cost & cost)
{
  const LevelContext &      context = cost.GetContext();
  const Launcher &          launcher = context.launcher;
  const Term &              term = cost.GetFirstTerm();
  const std::vector<cl_int> chosen =
    ChoosePoints(m_Count, term.GetFixed().cells.count > 0 ? MostChosenPointsWithMask : MostChosenPoints);
  const auto   chosenCount = static_cast<int>(chosen.size());
  const Volume terms = launcher.Allocate(ScalarType::UInt8, sizeof(PointJacobianTerms) * chosenCount);

  Kernel kernel = term.MakeKernel("FindJacobianTerms");
  kernel.SetArguments(0, launcher.Send(chosen));
  this->AddPointArguments(kernel, context);
  kernel.AddArguments(cost.GetScales(), terms);
  const int perLaunch = std::max(MostPairsPerLaunch / m_Count, 1);
  for (int first = 0; first < chosenCount; first += perLaunch)
  {
    kernel.SetArguments(first);
    launcher.Launch(kernel, std::min(perLaunch, chosenCount - first));
  }

  int placed = 0;
  for (const PointJacobianTerms & found : launcher.Receive<PointJacobianTerms>(terms, chosenCount))
  {
    if (found.jj.trace >= 0)
    {
      ++placed;
      traceOfC += (found.jj.trace - traceOfC) / placed;
      traceOfCC += (found.jcj.trace - traceOfCC) / placed;
      mostOfJJ = std::max<double>(mostOfJJ, found.jj.bound);
      mostOfJCJ = std::max<double>(mostOfJCJ, found.jcj.bound);
    }
  }
  return placed > 0;
}

std::vector<float>
JacobianTerms::MeasureDisplacements(Cost & cost, const Volume & vector) const
{
  const LevelContext & context = cost.GetContext();
  const Launcher &     launcher = context.launcher;
  const Volume         unscaled = cost.MakeVector();
  const Volume         lengths = launcher.Allocate(ScalarType::Float32, m_Count);
  cost.Combine(unscaled, 0, vector, 1, vector, true);

  Kernel kernel = cost.GetFirstTerm().MakeKernel("MeasureDisplacements");
  this->AddPointArguments(kernel, context);
  kernel.AddArguments(unscaled, lengths);
  launcher.Launch(kernel, launcher.GroupsFor(m_Count));
  std::vector<float> found = launcher.Receive<cl_float>(lengths, m_Count);
  found.erase(std::remove(found.begin(), found.end(), -1.0F), found.end());
  return found;
}
} // namespace itk::ocl::reg
