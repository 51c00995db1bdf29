// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclMaskOps.h"

#include "KernelSources.h"
#include "blocks/Launching.h"

namespace itk::ocl
{
Pass
Mask(const Layout &            output,
     const Source &            mask,
     const std::vector<char> & maskingValue,
     const std::vector<char> & outsidePixel)
{
  Pass pass{ output, {} };
  pass.otherInputs = { { mask } };
  pass.worksInPlace = true;
  pass.runOnAll = [maskingValue, outsidePixel](Job & job, const Volumes & inputs, const Volumes & outputs) {
    const Volume & from = inputs[0];
    const Volume & flags = inputs[1];
    const Volume & to = outputs[0];
    RequireScalarType(job, flags);
    if (flags.components != 1)
    {
      job.Refuse("the mask, " + flags.Describe() + ", has several components. Use a mask of scalars.");
    }

    constexpr std::int64_t scalarsPerItem = 4;
    Defines                defines = PixelDefines(job, from, to, ScalarType::Float32);
    defines.Set("MASK", flags.type).Set("COMPONENTS", to.components).Set("RUN", scalarsPerItem);
    Kernel kernel(job, ProgramSource({ kernels::Mask }), "Mask", defines);
    kernel.SetArguments(FirstItem, from, flags, to, cl_long{ to.ScalarCount() });
    kernel.AddArguments(job.SendConstants(maskingValue.data(), flags.type, 1),
                        job.SendConstants(outsidePixel.data(), to.type, to.components));
    LaunchItems(kernel, DivideUp(to.ScalarCount(), scalarsPerItem), kernel.FitGroup(256), 32 * scalarsPerItem);
  };
  return pass;
}
} // namespace itk::ocl
