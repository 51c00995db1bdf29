// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/dense/Field.h"

#include "KernelSources.h"
#include "detail/itkOclGatherOps.h"
#include "registration/dense/Parts.h"

namespace itk::ocl::dense
{
Field::Field(const Workbench & bench, StoredVolume vectors, StoredVolume scratch)
  : m_Bench(bench)
  , m_Vectors(std::move(vectors))
  , m_Scratch(std::move(scratch))
{}

void
Field::Assign(const Grid & grid, const std::vector<float> & vectors)
{
  m_Grid = grid;
  const StoredVolume output = this->GetVectors();
  this->Relax(m_Bench.StoresOnHost() ? ViewOnHost(output, vectors.data())
                                     : StoredVolume{ m_Bench.Send(vectors) }.As(output),
              output);
}

void
Field::Resample(const Grid & grid)
{
  const StoredField coarse{ m_Grid, this->GetVectors() };
  m_Grid = grid;
  const Affine toCoarse = MapIndices(grid, Affine::Identity(), coarse.grid);
  const auto   run = [&](Job &, const Volume & input, const Volume & output) {
    Kernel refine = m_Bench.MakeKernel({ kernels::Regularize }, "RefineField");
    Launch(
      refine,
      output.region.size,
      input,
      ToInt4(input.region.size),
      output,
      ToInt4(output.region.size),
      ToFloat16(MapIndices(CropGrid(grid, output.region), Affine::Identity(), CropGrid(coarse.grid, input.region))),
      ToFloat16(MapIndices(coarse.grid, Affine::Identity(), grid)));
  };
  Pass pass{ this->GetScratch(), run };
  pass.inputFor = [&](const Region & block) {
    return Bounds::Of(block).Through(toCoarse).PixelsOf(coarse.grid.region, 0);
  };
  RunPass(m_Bench.GetJob(), pass, coarse.vectors, this->GetScratch());
  this->Relax(this->GetScratch(), this->GetVectors());
}

bool
Field::RelaxInStrips(int rounds)
{
  StripRelaxation relaxation(m_Bench, this->GetVectors(), this->GetScratch(), rounds);
  for (int round = 0; round < rounds; ++round)
  {
    if (!relaxation.RunRound())
    {
      return true;
    }
  }
  return false;
}

void
Field::RemoveFolds()
{
  constexpr int   patientRounds = 50;
  constexpr float shrinking = 0.97F;
  const int       inStrips = m_Bench.StoresOnHost() ? 0 : patientRounds;
  if (inStrips > 0 && this->RelaxInStrips(inStrips))
  {
    return;
  }
  for (int round = inStrips;; ++round)
  {
    const Volume foundCompression = m_Bench.Send(std::vector<cl_int>(1));
    this->Relax(this->GetVectors(), this->GetScratch(), round < patientRounds ? 1 : shrinking, foundCompression);
    if (m_Bench.Receive<cl_int>(foundCompression, 1).front() == 0)
    {
      return;
    }
    this->Relax(this->GetScratch(), this->GetVectors());
  }
}

void
Field::Relax(const StoredVolume & input, const StoredVolume & output, float scale, const Volume & foundCompression)
{
  const auto run = [&](Job &, const Volume & from, const Volume & to) {
    Relaxation(m_Bench).Run(to.region.size, from, to, scale, foundCompression);
  };
  Pass pass{ output, run };
  // A voxel at a cut has fewer one-sided differences, so it reports no compression that is not there.
  std::fill_n(pass.margin.begin(), output.dimension, 1);
  RunPass(m_Bench.GetJob(), pass, input, output);
}

void
AddAffineMap(const Workbench &    bench,
             const StoredVolume & deformation,
             const Affine &       affine,
             const StoredField &  field)
{
  const auto run = [&](Job & job, const Volume & input, const Volume & output) {
    if (deformation.Exists() && input.buffer != output.buffer)
    {
      Gather(job, input, output);
    }
    const Affine toPoint = CropGrid(field.grid, output.region).indexToPoint;
    const Affine toMovingPoint = affine.After(toPoint);
    Kernel       kernel = bench.MakeKernel({ kernels::AddAffineMap }, "AddAffineMap");
    Launch(kernel,
           output.region.size,
           output,
           cl_int{ deformation.Exists() },
           ToInt4(output.region.size),
           ToFloat16(DifferenceOf(toMovingPoint, toPoint)),
           ToFloat16(toMovingPoint));
  };
  RunPass(bench.GetJob(), { field.vectors, run }, deformation, field.vectors);
}
} // namespace itk::ocl::dense
