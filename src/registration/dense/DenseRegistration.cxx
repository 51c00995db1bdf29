// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclDenseRegistration.h"

#include "registration/DeviceMemory.h"
#include "registration/dense/Assessment.h"
#include "registration/dense/Checks.h"
#include "registration/dense/DenseStage.h"
#include "registration/dense/Field.h"
#include "registration/dense/LinearStep.h"
#include "registration/dense/MemoryPlan.h"

#include <algorithm>
#include <chrono>
#include <utility>

namespace itk::ocl
{
namespace
{
using namespace dense;
using Model = OclRegistrationModel;

class Registration
{
public:
  Registration(const Workbench &                                bench,
               const DenseRequest &                             request,
               const std::function<void(const DenseStatus &)> & observer)
    : m_Request(request)
    , m_Observer(observer)
    , m_Images(bench, request)
    , m_Blocks(m_Images)
    , m_Coarsest(FindCoarsestSpacing(m_Images))
    , m_Finest(std::max(m_Images.fixed.GetLevels().front().unit, m_Images.moving.GetLevels().front().unit))
  {}

  DenseResult
  Run()
  {
    const Workbench &        bench = m_Images.bench;
    Job &                    job = bench.GetJob();
    OclRegistrationQuality & quality = m_Result.quality;
    const Model              model = m_Request.options.model;

    const Affine start = this->FindStart();
    quality.StartSeconds = this->EndStage();

    m_Result.affine = m_Blocks.ToPhysical(this->StartsDeformed() ? start : this->RunLinearStages(start));
    quality.SimilarityAfterLinear = this->MeasureSimilarity({}, m_Result.affine);
    RequireOverlap(m_Request, quality.SimilarityAfterLinear);
    quality.LinearSeconds = this->EndStage();

    const Grid & fixed = m_Request.fixed.front().grid;
    m_Result.forward = { fixed, bench.Store(fixed.region, bench.GetDimension()) };
    StoredVolume spare;
    if (model == Model::Dense)
    {
      StoredVolume deformation = m_Result.forward.vectors;
      spare = RunDenseStage(m_Blocks,
                            m_Request.options,
                            m_Result.affine,
                            this->StartsDeformed() ? m_Request.initialTransform->stockMap : PointMap(),
                            deformation,
                            this->Observe(Model::Dense, 0.25, 0.95));
      // Work in blocks may start over, so it must not overwrite its input.
      m_Result.forward.vectors = bench.StoresOnHost() ? std::exchange(spare, deformation) : deformation;
      AddAffineMap(bench, deformation, m_Result.affine, m_Result.forward);
    }
    else
    {
      AddAffineMap(bench, {}, m_Result.affine, m_Result.forward);
    }
    quality.SimilarityAfter = this->MeasureSimilarity(m_Result.forward, Affine::Identity());
    quality.DenseSeconds = this->EndStage();

    const Grid & moving = m_Request.moving.front().grid;
    const Layout inverse = m_Result.forward.vectors.With(moving.region);
    if (inverse.Bytes() > spare.Bytes() || 2 * inverse.Bytes() < spare.Bytes())
    {
      spare = {};
      spare = bench.Store(moving.region, inverse.components);
    }
    m_Result.inverse = { moving, spare.As(inverse) };
    InvertField(job, m_Result.forward, m_Result.affine, m_Result.inverse);
    Assess(job, m_Request, m_Result);
    quality.InverseSeconds = this->EndStage();

    for (const IntensityRange & range : m_Images.moving.GetRanges())
    {
      m_Result.background.push_back(range.background);
    }
    return m_Result;
  }

private:
  bool
  StartsDeformed() const
  {
    return m_Request.initialTransform && m_Request.initialTransform->kind != TransformTree::Kind::Linear;
  }

  /** Relative, as BlockMetric has it. Of a deformation, it is the nearest affine map. */
  Affine
  FindStart()
  {
    const auto & initial = m_Request.initialTransform;
    Affine       start = m_Blocks.ToRelative(initial ? initial->affine : Affine::Identity());
    if (initial && this->StartsDeformed())
    {
      start = this->FitAffineMapTo(initial->stockMap);
    }
    RequireInvertible(start, m_Images.bench.GetDimension());
    m_Result.quality.SimilarityBefore = this->MeasureSimilarity({}, m_Blocks.ToPhysical(start));
    if (initial)
    {
      RequireOverlap(m_Request, m_Result.quality.SimilarityBefore);
      return start;
    }
    const Start found =
      SearchForStart(m_Blocks, m_Request.options.model != Model::Rigid, this->Observe(Model::Rigid, 0, 0.15));
    if (found.isAmbiguous)
    {
      m_Result.quality.Warnings.emplace_back(
        "The images fit about as well in two orientations, and neither is that of their headers. Look at the result, "
        "and give landmarks or an initial transform if it is wrong.");
    }
    return found.transform;
  }

  Affine
  FitAffineMapTo(const PointMap & map) const
  {
    const Foreground & fixed = m_Images.fixedForeground;
    const unsigned int dimension = m_Images.bench.GetDimension();
    const Affine       fromFixed = InverseOf(ScaleAndShift(fixed.GetRadius(), fixed.GetCentre()), dimension);
    const Affine       fromMoving =
      InverseOf(ScaleAndShift(fixed.GetRadius(), m_Images.movingForeground.GetCentre()), dimension);
    std::vector<Coordinates> from = fixed.Sample(1000);
    std::vector<Coordinates> to;
    for (Coordinates & point : from)
    {
      to.push_back(fromMoving(map(point)));
      point = fromFixed(point);
    }
    return FitAffineMap(from, to, dimension);
  }

  Affine
  RunLinearStages(Affine transform)
  {
    const Model model = m_Request.options.model;
    // The dense stage makes up for what finer samples would give.
    const double finest = std::max(m_Finest, model == Model::Dense ? m_Coarsest / 4 : 0);
    if (m_Request.initialTransform || model == Model::Rigid)
    {
      // The search has a rigid stage of its own.
      const double first = m_Request.initialTransform ? m_Coarsest : m_Coarsest / 4;
      const double last = model == Model::Rigid ? finest : std::max(finest, m_Coarsest / 2);
      transform = RefineLinearly(m_Blocks, transform, true, first, last, this->Observe(Model::Rigid, 0.15, 0.2));
    }
    return model == Model::Rigid
             ? transform
             : RefineLinearly(
                 m_Blocks, transform, false, m_Coarsest / 2, finest, this->Observe(Model::Affine, 0.2, 0.25));
  }

  double
  MeasureSimilarity(const StoredField & field, const Affine & affine)
  {
    return m_Blocks.MeasureSimilarity(
      { field }, affine, { std::max(m_Coarsest / 4, m_Finest), BlockMetric::MostBlocks });
  }

  StageObserver
  Observe(Model stage, double first, double last) const
  {
    return [=](unsigned int level, unsigned int iteration, double done) {
      if (m_Observer)
      {
        m_Observer({ stage, level, iteration, first + done * (last - first) });
      }
    };
  }

  /** The seconds since the last stage ended. */
  double
  EndStage()
  {
    m_Images.bench.GetJob().Wait();
    const auto now = std::chrono::steady_clock::now();
    return std::chrono::duration<double>(now - std::exchange(m_StageStart, now)).count();
  }

  std::chrono::steady_clock::time_point            m_StageStart{ std::chrono::steady_clock::now() };
  const DenseRequest &                             m_Request;
  const std::function<void(const DenseStatus &)> & m_Observer;
  ImagePair                                        m_Images;
  BlockMetric                                      m_Blocks;
  double                                           m_Coarsest;
  double                                           m_Finest;
  DenseResult                                      m_Result;
};
} // namespace

DenseResult
RegisterDensely(Job & job, const DenseRequest & given, const std::function<void(const DenseStatus &)> & observer)
{
  const DenseRequest           request = Prepare(job, given);
  const MemoryPlan             memory = PlanMemory(job, request);
  const reg::MemoryReservation reservation(job, memory.bytes);
  const Region &               fixed = request.fixed.front().grid.region;
  const Region &               moving = request.moving.front().grid.region;
  const Workbench              bench(job,
                        request.fixed.front().dimension,
                        fixed.PixelCount() > moving.PixelCount() ? fixed : moving,
                        memory.hostBytes > 0 ? FindRoomForParts(job, request) : 0);
  return Registration(bench, request, observer).Run();
}
} // namespace itk::ocl
