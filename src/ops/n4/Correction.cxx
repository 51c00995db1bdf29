// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclBiasFieldOps.h"

#include "KernelSources.h"
#include "blocks/Launching.h"
#include "detail/itkOclControlPointOps.h"

namespace itk::ocl
{
Passes
RemoveBiasField(const Job &                 job,
                const Layout &              lattice,
                unsigned int                splineOrder,
                const Region &              domain,
                const Source &              image,
                const Layout &              output,
                const std::optional<Sink> & field)
{
  Pass divide{ output, {} };
  divide.otherInputs = { { image } };
  if (field)
  {
    divide.otherOutputs = { *field };
  }
  divide.runOnAll = [](Job & running, const Volumes & inputs, const Volumes & outputs) {
    const Volume & from = inputs[1];
    const Volume & to = outputs[0];
    // As in ITK, any other type is divided in float.
    const ScalarType real = from.type == ScalarType::Float64 ? ScalarType::Float64 : ScalarType::Float32;
    Kernel           kernel(running,
                  ProgramSource({ kernels::BiasFieldCorrection }),
                  "RemoveBiasField",
                  PixelDefines(running, from, to, real));
    kernel.SetArguments(
      FirstItem, inputs[0], from, to, IfAny{ outputs.size() > 1 ? outputs[1] : Volume() }, cl_long{ to.ScalarCount() });
    LaunchItems(kernel, to.ScalarCount(), kernel.FitGroup(256), 64);
  };

  SplineAxes axes;
  axes.fill({ splineOrder });
  Passes passes = EvaluateControlPoints(job, lattice, domain, axes);
  passes.push_back(divide);
  return passes;
}
} // namespace itk::ocl
