// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/demons/Field.h"

#include "KernelSources.h"
#include "detail/itkOclConvolveOps.h"
#include "detail/itkOclWholeVolumes.h"
#include "mapping/VoxelTotals.h"

#include <cmath>

namespace itk::ocl::demons
{
const Volume &
Field::Provide(Volume & vectors) const
{
  if (!vectors.buffer)
  {
    vectors = m_Bench.Allocate(m_Grid.region, m_Bench.GetDimension());
  }
  return vectors;
}

template <typename... TArguments>
void
Field::Launch(const char * name, const TArguments &... arguments) const
{
  Kernel kernel = m_Bench.MakeKernel({ kernels::DemonsFields }, name);
  dense::Launch(kernel, m_Grid.region.size, ToInt4(m_Grid.region.size), arguments...);
}

const Volume &
Field::GetVectors()
{
  if (!m_Vectors.buffer)
  {
    const unsigned int dimension = m_Bench.GetDimension();
    m_Vectors = AllocateZeros(m_Bench.GetJob(), { ScalarType::Float32, dimension, dimension, m_Grid.region });
  }
  return m_Vectors;
}

const Volume &
Field::GetUpdate()
{
  return this->Provide(m_Update);
}

const Volume &
Field::GetScratch()
{
  return this->Provide(m_Scratch);
}

void
Field::Smooth(Volume & vectors, const Coordinates & sigmas, const DemonsSettings & settings)
{
  for (unsigned int axis = 0; axis < vectors.dimension; ++axis)
  {
    const AxisKernel gaussian =
      GaussianKernel(axis, sigmas[axis] * sigmas[axis], settings.maximumError, settings.maximumKernelWidth);
    Convolve(vectors, vectors, { gaussian }).front().run(m_Bench.GetJob(), vectors, this->GetScratch());
    std::swap(vectors, m_Scratch);
  }
}

void
Field::Smooth(const DemonsSettings & settings)
{
  // Zeros need no smoothing.
  if (settings.fieldSigmas && m_Vectors.buffer)
  {
    this->Smooth(m_Vectors, *settings.fieldSigmas, settings);
  }
}

void
Field::SmoothUpdate(const DemonsSettings & settings)
{
  if (settings.updateSigmas)
  {
    this->Smooth(m_Update, *settings.updateSigmas, settings);
  }
}

void
Field::AddUpdate()
{
  this->Launch("AddUpdate", m_Vectors, m_Update);
}

double
Field::MeasureUpdate()
{
  return MeasureVectors(m_Bench.GetJob(), m_Update).largest;
}

void
Field::Compose(const Volume & first, Volume & second, float scale)
{
  this->Launch("ComposeScaled", first, second, scale, ToFloat16(m_Grid.pointToIndex), this->GetScratch());
  std::swap(second, m_Scratch);
}

void
Field::ExponentiateUpdate(unsigned int squarings)
{
  for (unsigned int done = 0; done < squarings; ++done)
  {
    this->Compose(m_Update, m_Update, done == 0 ? std::ldexp(1.0F, -static_cast<int>(squarings)) : 1);
  }
}

void
Field::ComposeUpdate()
{
  this->Compose(m_Update, m_Vectors, 1);
}
} // namespace itk::ocl::demons
