// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclMorphologyOps.h"

#include "KernelSources.h"
#include "blocks/Launching.h"
#include "blocks/Scalars.h"
#include "detail/itkOclIntermediate.h"
#include "itkOclFormula.h"
#include "ops/neighborhoods/Stencil.h"

#include <algorithm>

#include <cmath>

namespace itk::ocl
{
namespace
{
/** A boundary that can never win acts as a repeated edge does, if that shows only pixels of the window. It is then
 * left out, because it would double a small stencil's time. */
bool
NeedsBoundary(const Window & window, bool isNeutral)
{
  const Layout box{ ScalarType::Bool, 1, MaximumDimension, Region().Padded(window.radius) };
  for (std::size_t pixel = 0; isNeutral && pixel < window.isIn.size(); ++pixel)
  {
    for (unsigned int axis = 0; axis < MaximumDimension && window.isIn[pixel]; ++axis)
    {
      Extent inward = box.region.IndexOf(static_cast<std::int64_t>(pixel));
      inward[axis] -= std::clamp<std::int64_t>(inward[axis], -1, 1);
      isNeutral = isNeutral && window.isIn[box.OffsetOf(inward)];
    }
  }
  return !isNeutral;
}

Pass
FindExtremum(Morphology          kind,
             ScalarType          input,
             const Layout &      output,
             const Window &      window,
             const ScalarValue & boundary)
{
  Stencil stencil{ kernels::Extremum, RunsOf(window) };
  stencil.defines.Set("DILATES", kind == Morphology::Dilation);
  const ScalarValue neutral = kind == Morphology::Dilation ? LowestOf(input) : GreatestOf(input);
  if (NeedsBoundary(window, boundary == neutral))
  {
    stencil.boundary = boundary;
  }
  const ScalarValue infinity = kind == Morphology::Dilation ? -HUGE_VAL : HUGE_VAL;
  const ScalarValue start = IsFloating(input) && CountPixels(window) > 0 ? infinity : neutral;
  stencil.addArguments = [=](Job &, Kernel & kernel, const Layout &, ScalarType) { AddScalar(kernel, input, start); };
  return StencilPass(output, stencil);
}

Pass
BinaryMorphologyInOnePass(Morphology kind, const Layout & output, const Window & window, const BinaryValues & values)
{
  Stencil stencil{ kernels::BinaryMorphology, RunsOf(window) };
  stencil.defines.Set("DILATES", kind == Morphology::Dilation);
  if (NeedsBoundary(window, values.isBoundaryForeground == (kind == Morphology::Erosion)))
  {
    const double other = ValueAs<double>(values.foreground) == 0 ? 1 : 0;
    stencil.boundary = values.isBoundaryForeground ? values.foreground : other;
  }
  stencil.addArguments = [values, type = output.type](Job &, Kernel & kernel, const Layout & input, ScalarType) {
    AddScalar(kernel, input.type, values.foreground);
    AddScalar(kernel, type, values.background);
  };
  return StencilPass(output, stencil);
}

/** Dilates an image of 0 and 1, at a cost that grows with the window's cross-section and not with its volume. */
Passes
DilateFlags(const Layout & flags, const Window & window, bool isBoundaryFlagged)
{
  const ScalarValue boundary = ScalarValueOf(isBoundaryFlagged);
  if (IsBox(window))
  {
    return GrayscaleMorphology(Morphology::Dilation, flags, flags, window, boundary);
  }

  const std::int64_t width = 2 * window.radius[0] + 1;
  Stencil            gaps{ kernels::FlagsInRuns, RunsOf(Region{ {}, { width, 1, 1, 1 } }) };
  gaps.defines.Set("MEASURES_GAPS", true);
  gaps.boundary = boundary;
  // A run may start before the image does.
  const Layout measured = flags.With(flags.region.Padded({ window.radius[0] }))
                            .With(width <= UINT8_MAX ? ScalarType::UInt8 : ScalarType::Int32);

  Stencil runs{ kernels::FlagsInRuns, RunsOf(window) };
  runs.defines.Set("MEASURES_GAPS", false);
  runs.boundary = isBoundaryFlagged ? 0 : width;
  runs.costPerTap = DivideUp(16, window.radius[0] + 1);
  return { StencilPass(measured, gaps), StencilPass(flags, runs) };
}
} // namespace

Passes
GrayscaleMorphology(Morphology          kind,
                    const Layout &      input,
                    const Layout &      output,
                    const Window &      window,
                    const ScalarValue & boundary)
{
  if (IsSmall(window) || !IsBox(window))
  {
    return { FindExtremum(kind, input.type, output, window, boundary) };
  }

  Passes passes;
  for (unsigned int axis = 0; axis < input.dimension; ++axis)
  {
    Window line;
    line.radius[axis] = window.radius[axis];
    if (line.radius[axis] > 0)
    {
      passes.push_back(FindExtremum(kind, input.type, input, line, boundary));
    }
  }
  passes.back().output = output;
  return passes;
}

Passes
BinaryMorphology(Morphology           kind,
                 const Source &       input,
                 const Layout &       output,
                 const Window &       window,
                 const BinaryValues & values)
{
  if (IsSmall(window))
  {
    return { BinaryMorphologyInOnePass(kind, output, window, values) };
  }

  // Erosion dilates what is not in the foreground.
  const bool              dilates = kind == Morphology::Dilation;
  const Layout            flags = WantedOf(input).With(ScalarType::UInt8);
  const Formula::Constant foreground{ "foreground", input.buffered.type, { values.foreground } };
  Formula                 flag("(a == foreground) == dilates");
  Formula                 choose("a == dilates ? CAST(foreground) : b == foreground ? background : CAST(b)");
  choose.With({ "background", output.type, { values.background } });

  Passes passes{ Pixelwise(flags, flag.With(foreground).With("dilates", dilates)) };
  Append(passes, DilateFlags(flags, window, values.isBoundaryForeground == dilates));
  passes.push_back(Pixelwise(output, choose.With(foreground).With("dilates", dilates), { input }));
  return passes;
}
} // namespace itk::ocl
