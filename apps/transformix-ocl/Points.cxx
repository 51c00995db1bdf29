// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Points.h"

#include "io/ItkImages.h"

#include "itkOclTransformix.h"

#include <algorithm>

namespace itk::ocl::apps
{
using namespace io;

namespace
{
/** `pixel` is the size of the smallest pixel, which gives a residual its meaning. */
void
ReportResiduals(const std::vector<double> & residuals, double pixel, Log & log)
{
  const double largest = residuals.empty() ? 0 : *std::max_element(residuals.begin(), residuals.end());
  log.Inform("The largest residual of the inverse points is " + std::to_string(largest) + '.');
  const auto misses = std::count_if(residuals.begin(), residuals.end(), [&](double r) { return !(r <= 1e-3 * pixel); });
  if (misses != 0)
  {
    log.Warn("no exact inverse was found for " + std::to_string(misses) + " of " + std::to_string(residuals.size()) +
             " points; see the Residual column of inversepoints.txt");
  }
}

template <unsigned int VDimension>
PointOutputs
Map(const Flags & flags, const OclTransformChain & chain, const AnyGrid & movingGrid, Log & log)
{
  const OclTransformix<VDimension> transformix(chain);
  const auto moving = movingGrid.empty() ? nullptr : ImageOnGrid<ImageBase<VDimension>>(movingGrid);

  PointOutputs                outputs;
  const std::filesystem::path forward = GetDefFlag(flags);
  if (forward.extension() == ".vtk" || forward.extension() == ".VTK")
  {
    outputs["outputpoints.vtk"] = transformix.MoveMesh(forward);
  }
  else if (!forward.empty() && forward != "all")
  {
    outputs["outputpoints.txt"] = transformix.ListPoints(OclPointFile::Read(forward, VDimension), moving);
  }

  if (flags.Has("-definv"))
  {
    const auto points = OclPointFile::Read(flags.Get("-definv"), VDimension);
    if (points.AreIndices && !moving)
    {
      throw OclFileError(flags.Get("-definv"), 0, "these are indices of the moving image; give that image with -in");
    }
    const auto & spacing = (moving ? *moving : transformix.GetOutputGrid()).GetSpacing();
    auto         listing = transformix.ListInversePoints(points, moving);
    ReportResiduals(listing.Residuals, *std::min_element(spacing.begin(), spacing.end()), log);
    outputs["inversepoints.txt"] = std::move(listing.Text);
  }
  return outputs;
}
} // namespace

PointOutputs
MapPoints(const Flags & flags, const OclTransformChain & chain, const AnyGrid & moving, Log & log)
{
  return (chain.GetDimension() == 2 ? Map<2> : Map<3>)(flags, chain, moving, log);
}
} // namespace itk::ocl::apps
