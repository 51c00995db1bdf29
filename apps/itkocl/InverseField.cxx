// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "InverseField.h"

#include "PointInverse.h"
#include "SampleJacobian.h"
#include "Voxels.h"

#include "cli/Progress.h"
#include "detail/itkOclDispatcher.h"
#include "detail/itkOclFieldOps.h"
#include "io/AnyTransformix.h"
#include "io/HostMemory.h"
#include "io/TransformFiles.h"

#include <atomic>
#include <numeric>

namespace itk::ocl::apps
{
using namespace io;

namespace
{
/** Gives the work its name in the log, and in the warning of a fall-back. */
class FieldInverter : public Object
{
public:
  using Self = FieldInverter;
  using Pointer = SmartPointer<Self>;
  itkFactorylessNewMacro(Self);
  itkTypeMacro(FieldInverter, Object);
};

/** The device inverts a sampled copy of the transform. That is only near the truth, so the result is then corrected
 * against the transform itself: all voxels at once while many are off, and the rest one by one on the host. */
class Inversion
{
public:
  Inversion(const OclAnyTransform & transform, const AnyGrid & moving)
    : m_Transform(transform)
    , m_Dimension(transform.GetInputSpaceDimension())
    , m_Points(transform)
    , m_Axes(moving)
    , m_Voxels(moving)
    , m_Tolerance(0.005 * m_Voxels.GetUnit())
  {
    // Fewer samples would hide the folds of a B-spline from a small grid.
    constexpr std::size_t leastSamples = 1 << 15;
    const PixelFormat     vectors = FormatOf(TransformQuantity::Displacement, m_Dimension);
    RequireHostMemory(7 * CountBytes(moving, vectors), "the inverse on " + FormatSize(moving) + " voxels");
    m_Result.Vectors = AnyImage(moving, vectors);
    m_Result.Errors = AnyImage(moving, { ScalarType::Float32 });
    if (GetReach().IsBounded())
    {
      m_Samples = AnyTransformix(transform, GetReach().MakeGrid(std::max(m_Voxels.Count(), leastSamples)))
                    .Sample(TransformQuantity::Displacement);
    }
  }

  InverseField
  Run()
  {
    constexpr int mostCorrections = 3;
    Start();
    AnyImage misses = MeasureMisses();
    for (int correction = 0; correction < mostCorrections && Correct(misses); ++correction)
    {
      const ProgressStep step(0.1);
      misses = MeasureMisses();
    }
    ForEachInParallel(m_Voxels.Count(), [&](std::size_t voxel) { Finish(voxel, LengthAt(misses, voxel)); });
    Classify();
    if (GetReach().IsBounded())
    {
      FindFolds();
    }
    return m_Result;
  }

private:
  const Reach &
  GetReach() const
  {
    return m_Points.GetReach();
  }

  Coordinates
  Displace(Coordinates point, const AnyImage & field, std::size_t voxel) const
  {
    for (unsigned int axis = 0; axis < m_Dimension; ++axis)
    {
      point[axis] += ValuesOf(field)[voxel * m_Dimension + axis];
    }
    return point;
  }

  double
  LengthAt(const AnyImage & field, std::size_t voxel) const
  {
    return DistanceBetween(Displace({}, field, voxel), {});
  }

  Coordinates
  GetPreimage(std::size_t voxel) const
  {
    return Displace(m_Voxels.PointOf(voxel), m_Result.Vectors, voxel);
  }

  void
  SetPreimage(std::size_t voxel, const Coordinates & point)
  {
    const Coordinates target = m_Voxels.PointOf(voxel);
    for (unsigned int axis = 0; axis < m_Dimension; ++axis)
    {
      ValuesOf(m_Result.Vectors)[voxel * m_Dimension + axis] = static_cast<float>(point[axis] - target[axis]);
    }
  }

  /** Leaves the errors against the sampled copy in the result. */
  void
  Start()
  {
    const ProgressStep step(0.4);
    const auto         onDevice = [this](Job & job) {
      const auto layoutOf = [this](const Grid & grid, unsigned int components) {
        return Layout{ ScalarType::Float32, components, m_Dimension, grid.region };
      };
      const Grid        fixed = Voxels(m_Samples.GetGrid()).GetGrid();
      const Grid &      moving = m_Voxels.GetGrid();
      const DeviceField field{ fixed, job.ReadHost(layoutOf(fixed, m_Dimension), m_Samples.GetBuffer()) };
      const DeviceField inverse{ moving,
                                 job.OverwriteHost(layoutOf(moving, m_Dimension), m_Result.Vectors.GetBuffer()) };
      const Volume      errors = job.OverwriteHost(layoutOf(moving, 1), m_Result.Errors.GetBuffer());
      InvertField(job, field, m_Points.GetLinearFit(), inverse, errors);
      job.Finish();
    };
    const auto guess = [this] {
      ForEachInParallel(m_Voxels.Count(), [this](std::size_t voxel) {
        SetPreimage(voxel, m_Points.Guess(m_Voxels.PointOf(voxel)));
        ValuesOf(m_Result.Errors)[voxel] = HUGE_VALF;
      });
    };
    if (GetReach().IsBounded())
    {
      Dispatch(*FieldInverter::New(), onDevice, guess);
    }
    else
    {
      guess();
    }
  }

  /** From each voxel to where the transform takes its preimage. */
  AnyImage
  MeasureMisses() const
  {
    // A composite holds its parts as changeable, though nothing here changes them.
    const auto roundTrip =
      OclComposeTransforms({ ToFieldTransform(m_Result.Vectors), const_cast<OclAnyTransform *>(&m_Transform) });
    return AnyTransformix(*roundTrip, m_Axes).Sample(TransformQuantity::Displacement);
  }

  /** One step of Newton's method, with the slopes of the inverse so far. False if too few voxels need it. */
  bool
  Correct(const AnyImage & misses)
  {
    const auto needsStep = [&](std::size_t voxel) {
      const double error = LengthAt(misses, voxel);
      return error > m_Tolerance && error < m_Voxels.GetUnit() && GetReach().CoreContains(GetPreimage(voxel));
    };
    std::atomic<std::size_t> count{ 0 };
    ForEachInParallel(m_Voxels.Count(), [&](std::size_t voxel) {
      if (needsStep(voxel))
      {
        ++count;
      }
    });
    if (count <= m_Voxels.Count() / 200)
    {
      return false;
    }
    AnyImage corrected(m_Axes, m_Result.Vectors.GetPixelFormat());
    std::copy_n(m_Result.Vectors.GetBuffer(), corrected.GetSizeInBytes(), corrected.GetBuffer());
    ForEachInParallel(m_Voxels.Count(), [&](std::size_t voxel) {
      if (needsStep(voxel))
      {
        const Coordinates step = PullBack(Displace({}, misses, voxel), voxel);
        for (unsigned int axis = 0; axis < m_Dimension; ++axis)
        {
          ValuesOf(corrected)[voxel * m_Dimension + axis] -= static_cast<float>(step[axis]);
        }
      }
    });
    m_Result.Vectors = corrected;
    return true;
  }

  /** How the preimage changes if the voxel's point moves by a short vector. */
  Coordinates
  PullBack(const Coordinates & vector, std::size_t voxel) const
  {
    const Grid &  grid = m_Voxels.GetGrid();
    const Extent  index = m_Voxels.IndexOf(voxel);
    const float * values = ValuesOf(m_Result.Vectors);
    Coordinates   change = vector;
    for (std::size_t axis = 0, stride = 1; axis < m_Dimension; stride *= grid.region.size[axis++])
    {
      const std::size_t below = index[axis] > 0 ? 1 : 0;
      const std::size_t above = index[axis] + 1 < grid.region.size[axis] ? 1 : 0;
      const double      share =
        std::inner_product(vector.begin(), vector.end(), grid.pointToIndex.matrix[axis].begin(), 0.0) /
        std::max<std::size_t>(below + above, 1);
      for (unsigned int row = 0; row < m_Dimension; ++row)
      {
        change[row] += share * (values[(voxel + above * stride) * m_Dimension + row] -
                                values[(voxel - below * stride) * m_Dimension + row]);
      }
    }
    return change;
  }

  void
  Finish(std::size_t voxel, double error)
  {
    constexpr int iterations = 20;
    float &       storedError = ValuesOf(m_Result.Errors)[voxel];
    if (!(error <= m_Tolerance) || (std::isinf(storedError) && !GetReach().CoreContains(GetPreimage(voxel))))
    {
      const Coordinates target = m_Voxels.PointOf(voxel);
      Coordinates       point = GetPreimage(voxel);
      // Beyond the reach, the device has already solved all that this search would.
      if (GetReach().CoreContains(point) || !(storedError <= m_Tolerance))
      {
        point = m_Points.SearchContinued(target, point, m_Tolerance, iterations);
      }
      if (!GetReach().CoreContains(point))
      {
        const auto inRim = m_Points.SearchRim(target, point, m_Tolerance);
        point = inRim || GetReach().IsOnlyFields() ? inRim.value_or(point)
                                                   : m_Points.SearchBeyondReach(target, m_Tolerance).value_or(point);
      }
      SetPreimage(voxel, point);
      error = m_Points.MeasureError(GetPreimage(voxel), target);
    }
    storedError = static_cast<float>(error);
  }

  void
  Classify()
  {
    for (std::size_t voxel = 0; voxel < m_Voxels.Count(); ++voxel)
    {
      const double error = ValuesOf(m_Result.Errors)[voxel];
      Places &     places = error <= InverseField::MostError * m_Voxels.GetUnit() ? m_Result.Inverted
                            : GetReach().CoreContains(GetPreimage(voxel))         ? m_Result.Missed
                                                                                  : m_Result.Unreached;
      places.Add(m_Voxels.PointOf(voxel), error);
    }
  }

  /** In a fold, the transform does take the preimage to its voxel. Only a round trip from the fixed side fails. */
  void
  FindFolds()
  {
    const AnyGrid & axes = m_Samples.GetGrid();
    const Voxels    samples(axes);
    const auto moveSample = [&](std::size_t sample) { return Displace(samples.PointOf(sample), m_Samples, sample); };
    const AnyImage determinants = SampleJacobian(m_Transform, axes, TransformQuantity::JacobianDeterminant);
    Places         folds;
    const float    orientation = FindOrientation(determinants);
    for (std::size_t sample = 0; sample < samples.Count(); ++sample)
    {
      if (orientation * ValuesOf(determinants)[sample] <= 0 && m_Voxels.FindNearest(moveSample(sample)))
      {
        folds.Add(moveSample(sample), 0);
      }
    }
    if (folds.Count == 0)
    {
      return;
    }

    const auto     inverse = ToFieldTransform(m_Result.Vectors);
    const PointMap moveBack = Describe(*inverse).stockMap;
    for (std::size_t sample = 0; sample < samples.Count(); ++sample)
    {
      const Coordinates moved = moveSample(sample);
      if (const auto voxel = folds.BoxContains(moved) ? m_Voxels.FindNearest(moved) : std::nullopt)
      {
        const double distance = DistanceBetween(moveBack(moved), samples.PointOf(sample));
        m_Result.Folded.Add(moved, distance);
        // Less than that comes from interpolating the inverse.
        if (distance > m_Voxels.GetUnit())
        {
          float & error = ValuesOf(m_Result.Errors)[*voxel];
          error = std::max(error, static_cast<float>(distance));
        }
      }
    }
  }

  const OclAnyTransform & m_Transform;
  unsigned int            m_Dimension;
  PointInverse            m_Points;
  AnyGrid                 m_Axes;
  Voxels                  m_Voxels;
  double                  m_Tolerance;
  AnyImage                m_Samples; ///< The transform's displacements within its reach.
  InverseField            m_Result;
};
} // namespace

InverseField
ComputeInverseField(const OclAnyTransform & transform, const AnyGrid & moving)
{
  return Inversion(transform, moving).Run();
}
} // namespace itk::ocl::apps
