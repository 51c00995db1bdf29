// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/dense/Field.h"

#include "KernelSources.h"

namespace itk::ocl::dense
{
Field::Field(const Workbench & bench, Volume vectors, Volume scratch)
  : m_Bench(bench)
  , m_Vectors(std::move(vectors))
  , m_Scratch(std::move(scratch))
  , m_Relax(bench.MakeKernel({ kernels::Regularize }, "RelaxCompression"))
  , m_Refine(bench.MakeKernel({ kernels::Regularize }, "RefineField"))
{}

void
Field::Assign(const Grid & grid, const std::vector<float> & vectors)
{
  m_Grid = grid;
  this->Relax(m_Bench.Send(vectors), m_Vectors);
}

void
Field::Resample(const Grid & grid)
{
  Launch(m_Refine,
         grid.region.size,
         m_Vectors,
         ToInt4(m_Grid.region.size),
         m_Scratch,
         ToInt4(grid.region.size),
         ToFloat16(MapIndices(grid, Affine::Identity(), m_Grid)),
         ToFloat16(MapIndices(m_Grid, Affine::Identity(), grid)));
  m_Grid = grid;
  this->Relax(m_Scratch, m_Vectors);
}

void
Field::SetSmoothing(const Level & level, double sigma)
{
  m_Smoothing.emplace(m_Bench, Smoothing::Shape::Gaussian, sigma, std::initializer_list<const char *>());
  m_Smoothing->StartLevel(level, sigma);
  m_SmoothField.emplace(m_Smoothing->MakeKernel("SmoothField"));
}

void
Field::TakeSmoothed(const Volume & otherScratch)
{
  m_Smoothing->SmoothPlanes(m_Scratch, otherScratch);
  m_Smoothing->LaunchAlongZ(*m_SmoothField, otherScratch, m_Scratch);
  this->Relax(m_Scratch, m_Vectors);
}

void
Field::RemoveFolds()
{
  constexpr int   patientRounds = 50;
  constexpr float shrinking = 0.97F;
  for (int round = 0;; ++round)
  {
    const Volume foundCompression = m_Bench.Send(std::vector<cl_int>(1));
    this->Relax(m_Vectors, m_Scratch, round < patientRounds ? 1 : shrinking, foundCompression);
    if (m_Bench.Receive<cl_int>(foundCompression, 1).front() == 0)
    {
      return;
    }
    this->Relax(m_Scratch, m_Vectors);
  }
}

void
Field::Relax(const Volume & input, const Volume & output, float scale, const Volume & foundCompression)
{
  constexpr float firstRelaxedJacobian = 0.2F;
  const cl_float2 bounds{ { LeastJacobian, firstRelaxedJacobian } };
  Launch(
    m_Relax, m_Grid.region.size, input, output, ToInt4(m_Grid.region.size), bounds, scale, IfAny{ foundCompression });
}

void
AddAffineMap(const Workbench & bench, const DeviceField & field, bool hasDeformation, const Affine & affine)
{
  const Affine toMovingPoint = affine.After(field.grid.indexToPoint);
  Kernel       kernel = bench.MakeKernel({ kernels::AddAffineMap }, "AddAffineMap");
  Launch(kernel,
         field.grid.region.size,
         field.vectors,
         cl_int{ hasDeformation },
         ToInt4(field.grid.region.size),
         ToFloat16(DifferenceOf(toMovingPoint, field.grid.indexToPoint)),
         ToFloat16(toMovingPoint));
}
} // namespace itk::ocl::dense
