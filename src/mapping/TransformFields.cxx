// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclTransformFieldOps.h"

#include "KernelSources.h"
#include "mapping/Mapper.h"

#include <cmath>

namespace itk::ocl
{
namespace
{
MappedKernel
FieldKernel(const Job & job, const char * name, const Layout & output, const Route & route, double unit)
{
  MappedKernel kernel;
  kernel.name = name;
  kernel.source = std::string(kernels::Determinant) + kernels::TransformFields;
  kernel.input = output;
  kernel.real = ChooseReal(job, output.type, output.type);
  kernel.target = { route, output.dimension, {}, NoTies() };
  kernel.addArguments = [unit](Kernel & launch, ScalarType real) { launch.AddReals(real, { unit }); };
  return kernel;
}

/** A power of two near the finest spacing, so that fixed point suits metres as well as microns. */
double
UnitOf(const Grid & grid, unsigned int dimension)
{
  double finest = HUGE_VAL;
  for (unsigned int axis = 0; axis < dimension; ++axis)
  {
    double spacing = 0;
    for (const Coordinates & row : grid.indexToPoint.matrix)
    {
      spacing = std::hypot(spacing, row[axis]);
    }
    finest = std::min(finest, spacing);
  }
  return std::exp2(std::round(std::log2(finest)));
}

void
RunDisplacements(Job & job, const Volume & output, Footprint & footprint, FieldEdge edge)
{
  if (output.components != output.dimension)
  {
    job.Refuse("the output, " + output.Describe() +
               ", cannot hold displacements. Give it one component for each axis.");
  }
  const Mapping & mapping = footprint.GetMapping();
  const double    unit = UnitOf(mapping.output, output.dimension);
  Route           displacement = footprint.GetChain().exit;
  displacement.affine = AddScaled(displacement.affine, -1, Affine::Identity());

  MappedKernel kernel = FieldKernel(
    job, "SampleDisplacements", output, displacement.Then(AddScaled({}, 1 / unit, Affine::Identity())), unit);
  kernel.costPerPixel = 64;
  kernel.fieldEdge = edge;
  kernel.stockLine = [&mapping, unit](Extent pixel, std::int64_t count, Coordinates * positions) {
    for (std::int64_t step = 0; step < count; ++step, ++pixel[0])
    {
      const Coordinates from = mapping.stockPoint(pixel);
      const Coordinates to = mapping.transform.stockMap(from);
      std::transform(to.begin(), to.end(), from.begin(), positions[step].begin(), [unit](double a, double b) {
        return (a - b) / unit;
      });
    }
  };
  RunMapped(job, output, footprint, kernel);
}

void
RunJacobians(Job & job, const Volume & output, Footprint & footprint)
{
  const Chain & chain = footprint.GetChain();
  // Only the slope of the last route is read, so its offset need not fit fixed point.
  Route slope = chain.exit;
  slope.affine.offset = {};
  MappedKernel kernel = FieldKernel(job, "SampleJacobians", output, slope, 1);
  kernel.readsSlopes = true;
  kernel.costPerPixel = 2048 * static_cast<std::int64_t>(chain.steps.size() + 1);
  RunMapped(job, output, footprint, kernel);
}

Pass
FieldPass(const Layout &                                                  output,
          const OutputMapping &                                           mapping,
          const std::function<void(Job &, const Volume &, Footprint &)> & run)
{
  const auto footprint = std::make_shared<Footprint>(Mapping{ mapping, {}, {} }, output);
  Pass pass{ output, [footprint, run](Job & job, const Volume &, const Volume & to) { run(job, to, *footprint); } };
  pass.scratchBytes = [footprint, output](const Job & job, const Region & block) {
    return ScratchOfMapping(job, output.With(block), *footprint);
  };
  return pass;
}
} // namespace

Pass
SampleDisplacements(const Layout & output, const OutputMapping & mapping)
{
  return SampleDisplacements(output, mapping, FieldEdge::Zero);
}

Pass
SampleDisplacements(const Layout & output, const OutputMapping & mapping, FieldEdge edge)
{
  return FieldPass(output, mapping, [edge](Job & job, const Volume & to, Footprint & footprint) {
    RunDisplacements(job, to, footprint, edge);
  });
}

Pass
SampleJacobians(const Layout & output, const OutputMapping & mapping)
{
  return FieldPass(output, mapping, RunJacobians);
}
} // namespace itk::ocl
