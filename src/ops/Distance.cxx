// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclDistanceOps.h"

#include "KernelSources.h"
#include "blocks/Launching.h"
#include "blocks/Scalars.h"
#include "detail/itkOclIntermediate.h"
#include "detail/itkOclMorphologyOps.h"
#include "detail/itkOclStatisticsOps.h"
#include "itkOclFormula.h"
#include "ops/neighborhoods/Stencil.h"

namespace itk::ocl
{
namespace
{
/** Word of RowDistances.cl, for each 32 pixels of a row. */
Layout
LayoutOfWords(Region block)
{
  block.size[0] = DivideUp(block.size[0], 32);
  return { ScalarType::Int32, 3, MaximumDimension, block };
}

/** The first axis needs no parabolas, and a GPU would read and write their lines along x worst. */
Pass
MeasureRows(const Layout & squares, double spacing)
{
  Pass pass{ squares, {} };
  pass.run = [spacing](Job & job, const Volume & sites, const Volume & to) {
    const Volume  words = job.Allocate(LayoutOfWords(to.region));
    const Defines defines = PixelDefines(job, sites, to, to.type, 8 * words.region.PixelCount()).Set("RUN", 16);
    const auto    prepare = [&](const char * name, cl_long items) {
      Kernel kernel(job, ProgramSource({ kernels::Vectors, kernels::RowDistances }), name, defines);
      kernel.SetArguments(FirstItem, items, static_cast<cl_int>(to.region.size[0]), words);
      return kernel;
    };
    const std::int64_t wordCount = words.region.PixelCount();
    const std::int64_t rowCount = wordCount / words.region.size[0];

    Kernel packing = prepare("PackSites", wordCount);
    packing.AddArgument(sites);
    LaunchItems(packing, wordCount, packing.FitGroup(256), 256);

    Kernel linking = prepare("LinkWords", rowCount);
    LaunchItems(linking, rowCount, linking.FitGroup(64), 32 * words.region.size[0]);

    Kernel writing = prepare("WriteSquares", 8 * wordCount);
    writing.AddArgument(to);
    writing.AddReals(to.type, { spacing * spacing });
    AddScalar(writing, to.type, GreatestOf(to.type));
    LaunchItems(writing, 8 * wordCount, writing.FitGroup(256), 256);
  };
  pass.margin[0] = squares.region.size[0];
  pass.scratchBytes = [](const Job &, const Region & block) { return LayoutOfWords(block).Bytes(); };
  return pass;
}

Pass
FindLowerEnvelope(const Layout & squares, unsigned int axis, double spacing)
{
  Pass pass{ squares, {} };
  pass.run = [axis, spacing](Job & job, const Volume & from, const Volume & to) {
    const std::int64_t length = to.region.size[axis];
    const cl_long      lineCount = to.ScalarCount() / length;
    Kernel             kernel(
      job, ProgramSource({ kernels::LowerEnvelope }), "FindLowerEnvelope", PixelDefines(job, from, to, to.type));
    kernel.SetArguments(FirstItem, from, to, job.Allocate(to.With(ScalarType::Int32)));
    kernel.AddArguments(lineCount, cl_long{ to.Stride(axis) }, static_cast<cl_int>(length));
    kernel.AddReals(to.type, { spacing * spacing });
    AddScalar(kernel, to.type, GreatestOf(to.type));
    LaunchItems(kernel, lineCount, kernel.FitGroup(64), 64 * length);
  };
  pass.margin[axis] = squares.region.size[axis];
  pass.scratchBytes = [](const Job &, const Region & block) { return block.PixelCount() * sizeof(cl_int); };
  return pass;
}

/** Where there is no contour, they are the greatest value of the type. */
Passes
SquaredDistancesToContour(const Source & input, ScalarType real, const DistanceOptions & options)
{
  const Layout            flags = WantedOf(input).With(ScalarType::UInt8);
  const Layout            squares = flags.With(real);
  const Formula::Constant background{ "background", input.buffered.type, { options.background } };

  Passes passes{ Pixelwise(flags, Formula("a != background").With(background)) };
  Append(passes,
         GrayscaleMorphology(Morphology::Erosion, flags, flags, NearestNeighborsIn(flags), GreatestOf(flags.type)));
  passes.push_back(Pixelwise(flags, Formula("a == 0 && b != background").With(background), { input }));
  passes.push_back(MeasureRows(squares, options.spacing[0]));
  for (unsigned int axis = 1; axis < squares.dimension; ++axis)
  {
    passes.push_back(FindLowerEnvelope(squares, axis, options.spacing[axis]));
  }
  return passes;
}
} // namespace

Passes
MapDistances(const Job & job, const Source & input, const Layout & output, const DistanceOptions & options)
{
  const ScalarType real = ChooseReal(job, ScalarType::UInt8, output.type);
  Passes           passes = SquaredDistancesToContour(input, real, options);

  // As in ITK, a squared distance to no contour at all has no sign.
  Formula sign(options.isSquared ? "a == far ? greatest : side * (Output)a"
                                 : "side * (Output)sqrt(a == far ? (Real)greatest : a)",
               Formula::Precision::Highest);
  sign.After("const int side = b != background ? inside : -inside;").With("inside", options.isInsidePositive ? 1 : -1);
  sign.With({ "background", input.buffered.type, { options.background } });
  sign.With({ "far", real, { GreatestOf(real) } }).With({ "greatest", output.type, { GreatestOf(output.type) } });
  passes.push_back(Pixelwise(output, sign, { input }));
  return passes;
}

DirectedDistances
MeasureDistances(Job & job, const Source & from, const Source & to, const Coordinates & spacing)
{
  const Layout image = WantedOf(from);
  const Pass   flag = Pixelwise(image.With(ScalarType::UInt8), { "a != 0" });
  const auto   count = static_cast<std::uint64_t>(ComputeStatistics(job, from, { flag }).sum.GetValue());

  Passes passes = SquaredDistancesToContour(to, ScalarType::Float32, { spacing });
  passes.push_back(Pixelwise(image.With(ChooseReal(job, ScalarType::Float32, ScalarType::Float32, true)),
                             { "b != 0 && c == 0 ? sqrt((Real)a) : 0" },
                             { from, to }));
  const PixelStatistics distances = ComputeStatistics(job, to, passes);
  return { count, ValueAs<double>(distances.maximum), static_cast<double>(distances.sum.GetValue() / count) };
}
} // namespace itk::ocl
