// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_dense_Solver_h
#define OclImaging_registration_dense_Solver_h

#include "registration/dense/Field.h"
#include "registration/dense/Optimizer.h"
#include "registration/dense/Schedule.h"

namespace itk::ocl::dense
{
/** Iterations that follow each other with the same regularization. */
struct Iterations
{
  unsigned int   first{};
  unsigned int   count{};
  Regularization regularization;
};

using IterationObserver = std::function<void(unsigned int iteration)>;

/** Runs the dense stage's iterations on a level, or a tile of one, that is on the device. */
class Solver
{
public:
  /** Of device memory beside the images, the field and the metric, for so many pairs of channels. */
  static std::int64_t
  CountBytesPerVoxel(std::size_t pairs);

  /** It changes the field. No level has more voxels than `largest`, and `forMetric` is what Metric::Create() takes. */
  Solver(const ImagePair &    images,
         const DenseOptions & options,
         const Volume &       field,
         const Region &       largest,
         const Region &       forMetric);

  /** The levels must last. MetricInputs says what the reach is. */
  void
  StartLevel(const Level & fixed, const Level & moving, const Affine & affine, const Region & reach);

  /** Only queues them. */
  void
  Run(const Iterations & iterations, const IterationObserver & observer);

  /** It holds as many floats as the field, and is free between two calls. */
  const Volume &
  GetScratch() const
  {
    return m_Buffers.otherScratch;
  }

  const Volume &
  GetMoments() const
  {
    return m_Optimizer.GetMoments();
  }

  Metric &
  GetMetric()
  {
    return *m_Metric;
  }

private:
  const Workbench &        m_Bench;
  MetricInputs             m_Buffers;
  std::unique_ptr<Metric>  m_Metric;
  Optimizer                m_Optimizer;
  Relaxation               m_Relaxation;
  double                   m_FieldSigma{};
  std::optional<Smoothing> m_Smoothing;
  std::optional<Kernel>    m_SmoothField;
};
} // namespace itk::ocl::dense

#endif
