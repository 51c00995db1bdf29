// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/v4/Derivatives.h"

#include "KernelSources.h"
#include "detail/itkOclWholeVolumes.h"
#include "mapping/VoxelTotals.h"

namespace itk::ocl::v4
{
std::vector<double>
DeriveLinear(Job & job, const Samples & samples, const Volume & forces, const OptimizedTransform & transform)
{
  const unsigned int dimension = forces.dimension;
  const Grid         domain = ZeroBased(samples.GetDomain().grid);
  Coordinates        centre{};
  std::transform(domain.region.size.begin(), domain.region.size.end(), centre.begin(), [](std::int64_t side) {
    return static_cast<double>(side - 1) / 2;
  });
  const auto moments = StretchKernel(job, kernels::SumForces, "SumForceMoments", forces)
                         .Sum(IfAny{ samples.GetPositions() }, ToInt4(domain.region.size), ToFloat4(centre))
                         .sums;

  const std::size_t         count = transform.parameterCount;
  const std::vector<double> atCentre = transform.jacobianAt(domain.indexToPoint(centre));
  std::vector<double>       derivative(count);
  for (std::size_t entry = 0; entry < atCentre.size(); ++entry)
  {
    derivative[entry % count] += moments.at(entry / count)[3] * atCentre[entry];
  }
  for (unsigned int axis = 0; axis < dimension; ++axis)
  {
    // A long step keeps the difference exact in a float transform.
    const auto  step = static_cast<double>(domain.region.size[axis]);
    Coordinates aside = centre;
    aside[axis] += step;
    const std::vector<double> atSide = transform.jacobianAt(domain.indexToPoint(aside));
    for (std::size_t entry = 0; entry < atCentre.size(); ++entry)
    {
      derivative[entry % count] += moments.at(entry / count)[axis] * (atSide[entry] - atCentre[entry]) / step;
    }
  }
  return derivative;
}

std::vector<double>
DeriveSpline(Job & job, const Samples & samples, const Volume & forces, const SampleMap & map)
{
  constexpr std::int64_t costPerSample = 8192;
  const Deformation &    spline = *map.chain.GetChain().steps.front().deformation;
  const unsigned int     dimension = forces.dimension;
  const std::int64_t     nodes = spline.grid.region.PixelCount();
  const std::int64_t     count = samples.GetLayout().ScalarCount();
  const VectorLengths    lengths = MeasureVectors(job, forces);
  if (!(lengths.largest > 0) || std::isnan(lengths.rootOfSquares))
  {
    return std::vector<double>(nodes * dimension, lengths.rootOfSquares);
  }
  const auto toFixedPoint = static_cast<float>(std::min(0x1p61 / (lengths.largest * static_cast<double>(count)), 1e38));

  const reg::Launcher launcher(
    job, dimension, std::max(forces.ScalarCount(), 4 * nodes * job.GetDeviceInfo().ComputeUnits));
  const int          groups = launcher.GroupsFor(count);
  const std::int64_t length = 4 * nodes * (launcher.HasWideGroups() ? 1 : groups);
  const Volume       sums = launcher.Zeros(ScalarType::Int64, length);
  Kernel             kernel = launcher.MakeKernel(
    std::string(kernels::Position) + kernels::Spline + kernels::Deform + kernels::Space + kernels::Transform +
      kernels::BSpline + kernels::SpreadForces,
    "SpreadForces",
    Defines().Set("ORDER", static_cast<std::int64_t>(spline.kind)).Set("DEFORMATIONS", 0).Set("DEFORMATION_KINDS", 0));
  for (std::int64_t first = 0; first < count; first += MostCostPerLaunch / costPerSample)
  {
    kernel.SetArguments(static_cast<cl_int>(first),
                        static_cast<cl_int>(std::min(first + MostCostPerLaunch / costPerSample, count)),
                        map.nodePositions,
                        forces,
                        toFixedPoint,
                        ToInt4(spline.grid.region.size),
                        sums);
    launcher.Launch(kernel, groups);
  }

  // ITK lists the nodes once for each axis.
  const std::vector<cl_long> found = launcher.Receive<cl_long>(sums, length);
  std::vector<double>        derivative(nodes * dimension);
  for (unsigned int axis = 0; axis < dimension; ++axis)
  {
    for (std::int64_t node = 0; node < nodes; ++node)
    {
      cl_long sum = 0;
      for (std::int64_t place = 4 * node + axis; place < length; place += 4 * nodes)
      {
        sum += found[place];
      }
      derivative[axis * nodes + node] = static_cast<double>(sum) / toFixedPoint;
    }
  }
  return derivative;
}

Volume
DeriveField(Job & job, const Samples & samples, const Volume & forces)
{
  if (samples.AreVoxels())
  {
    return forces;
  }
  const Samples::Lists & lists = samples.GetLists(job);
  Volume                 field = AllocateWhole(job, forces.With(lists.first.region));
  StretchKernel(job, kernels::SumForces, "GatherForces", field).Run(forces, lists.first, lists.next);
  return field;
}

Volume
PlaceAmongNodes(Job & job, const Samples & samples, const SampleMap & map)
{
  const Chain::Step & step = map.chain.GetChain().steps.front();
  const Deformation & spline = *step.deformation;
  const int           order = static_cast<int>(spline.kind);
  return samples.Tabulate(job, [&](std::int64_t sample) {
    Coordinates position = spline.stockIndex(step.entry.stock({ sample }));
    for (unsigned int axis = 0; axis < samples.GetDomain().dimension; ++axis)
    {
      // Deform.cl counts from the first node that a position needs. Rounding must not move it across an edge.
      const double counted = position[axis] - (order - 1) / 2.0;
      const auto   end = static_cast<float>(spline.grid.region.size[axis] - order);
      position[axis] = counted >= 0 && counted < end ? std::min<double>(counted, std::nextafter(end, 0.0F)) : -1;
    }
    return position;
  });
}
} // namespace itk::ocl::v4
