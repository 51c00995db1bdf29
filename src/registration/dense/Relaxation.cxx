// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/dense/Relaxation.h"

#include "KernelSources.h"

namespace itk::ocl::dense
{
namespace
{
constexpr float     FirstRelaxedJacobian = 0.2F;
constexpr cl_float2 JacobianBounds{ { Relaxation::LeastJacobian, FirstRelaxedJacobian } };
constexpr int       StripLength = 32;

Volume
AllocateZeros(const Workbench & bench, std::int64_t integers)
{
  Volume words = bench.Allocate(Workbench::Line(DivideUp(integers, 2)), 1, ScalarType::Int64);
  ClearWords(bench.GetJob(), words);
  return words;
}
} // namespace

Relaxation::Relaxation(const Workbench & bench)
  : m_Kernel(bench.MakeKernel({ kernels::Regularize }, "RelaxCompression"))
{}

void
Relaxation::Run(const Extent & size,
                const Volume & input,
                const Volume & output,
                float          scale,
                const Volume & foundCompression)
{
  Launch(m_Kernel, size, input, output, ToInt4(size), JacobianBounds, scale, IfAny{ foundCompression });
}

StripRelaxation::StripRelaxation(const Workbench & bench, const Volume & field, const Volume & scratch, int mostRounds)
  : m_Bench(bench)
  , m_Buffers{ field, scratch }
  , m_StripCount(DivideUp(field.region.size[0], StripLength) * field.region.size[1] * field.region.size[2])
  , m_Lists{ AllocateZeros(bench, m_StripCount), AllocateZeros(bench, m_StripCount) }
  , m_Counts(AllocateZeros(bench, 2 * mostRounds + 1))
  , m_LastListed(AllocateZeros(bench, m_StripCount))
  , m_Kernel(bench.MakeKernel({ kernels::Regularize }, "RelaxStrips"))
{}

void
StripRelaxation::RunPass(const Volume & foundCompression)
{
  const int          from = m_Pass % 2;
  const std::int64_t rows = std::min<std::int64_t>(m_StripCount, 64 * m_Bench.GetJob().GetDeviceInfo().ComputeUnits);
  m_Kernel.SetArguments(
    m_Buffers[from], m_Buffers[1 - from], ToInt4(m_Buffers[0].region.size), JacobianBounds, IfAny{ foundCompression });
  m_Kernel.AddArguments(m_Pass++, m_Counts, m_Lists[from], m_Lists[1 - from], m_LastListed);
  // With one row, the group would spread along x.
  LaunchBox(m_Kernel, { StripLength, std::max<std::int64_t>(rows, 2), 1, 1 }, StripLength);
}

bool
StripRelaxation::RunRound()
{
  const Volume foundCompression = m_Bench.Send(std::vector<cl_int>(1));
  this->RunPass(foundCompression);
  if (m_Bench.Receive<cl_int>(foundCompression, 1).front() == 0)
  {
    return false;
  }
  this->RunPass({});
  return true;
}
} // namespace itk::ocl::dense
