// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_Term_h
#define OclImaging_registration_Term_h

#include "registration/DeviceChain.h"
#include "registration/Patches.h"
#include "registration/PointLattice.h"
#include "registration/series/FrameParameters.h"
#include "registration/series/Groupwise.h"

namespace itk::ocl::reg
{
struct TermPlan
{
  const TermOptions & options;
  LevelImagePlan      fixed;
  LevelImagePlan      moving;

  bool
  IsRandom() const
  {
    return options.metric.TakesSamples() && options.sampler.kind != SamplerOptions::Kind::Lattice;
  }

  int
  CountFrames() const
  {
    return static_cast<int>(fixed.image->CountFrames());
  }

  bool
  ReadsPatches() const
  {
    return options.metric.reads == Metric::Reads::Images && fixed.staysOnHost;
  }

  /** Whether an iteration is so short that a launch can take hundreds, and needs nothing of the host. */
  bool
  CanBeFused(const TransformModel::Shape & shape) const;

  /** The device memory in which such a launch keeps an iteration's samples. */
  std::int64_t
  CountKeptBytes() const
  {
    return std::int64_t{ SampleBytes } * options.sampler.count;
  }

  /** How many samples have their patches on the device at a time. */
  int
  CountPatches() const;

  /** The device memory for those. */
  std::uint64_t
  CountPatchBytes() const;

  /** How many samples of each frame stand for so many exact ones. */
  std::int64_t
  CountExactFrameSamples(std::int64_t count) const;

  /** The most that any set of a groupwise metric's samples has. */
  std::int64_t
  CountMostFrameSamples() const;
};

/** What the terms of a level share. */
struct LevelContext
{
  const Launcher &       launcher;
  const Inputs &         inputs;
  const DeviceChain &    initial;
  std::array<Volume, 2>  initialDeformations;
  const TransformModel & model;
  TransformModel::Shape  shape;
  Volume                 parameters;
  RandomStream           random; ///< Its number and purpose are left to the user.
  int                    level;
};

/** Which samples to take. */
struct SampleSet
{
  enum class Purpose : std::uint8_t
  {
    Iteration,
    Trial,       ///< Random samples, never confined to a region.
    Exact,       ///< A lattice of about `number` samples, in place of random ones.
    Perturbation ///< Not of samples, but of parameters.
  };

  Purpose purpose{};
  int     number{};
};

/** The derivatives' sums, and the values, of all the terms of a cost. Evaluate.cl describes them. */
struct Accumulators
{
  Volume     sums;
  CostLayout layout{};
  Volume     termValues;
};

/** One metric on the device. */
class Term
{
public:
  Term(const LevelContext & context,
       const TermPlan &     plan,
       const LevelImage &   fixed,
       const LevelImage &   moving,
       int                  number,
       const Accumulators & accumulators);

  /** Queues the kernels that add the derivative to the sums, and write the term's value. */
  void
  Evaluate(const SampleSet & samples);

  /** The points of a lattice of the fixed image's indices, in the transform's space, for the first so many frames. */
  Volume
  PlacePoints(const PointLattice & lattice, int frames, bool usesMask) const;

  /** A kernel of the program that has this term's transform. A unit follows Evaluate.cl in place of its kernels, and
   * keeps the samples. */
  Kernel
  MakeKernel(const char * name, const std::string & unit = {}, const Defines & unitDefines = {}) const;

  /** Sets the arguments of Measure in a kernel that evaluates the term so many times. Returns its batches. */
  int
  StartFusedRun(Kernel & kernel, const SampleSet & samples, int count, const Volume & keptSamples);

  const TermPlan &
  GetPlan() const
  {
    return m_Plan;
  }

  const LevelContext &
  GetContext() const
  {
    return m_Context;
  }

  const LevelImage &
  GetFixed() const
  {
    return m_Fixed;
  }

  const LevelImage &
  GetMoving() const
  {
    return m_Moving;
  }

private:
  Sampling
  MakeSampling(int kind, std::int64_t perFrame) const;
  Sampling
  MakeSampling(const PointLattice & lattice) const;
  Sampling
  MakeSampling(const SampleSet & samples) const;
  Sampling
  StartEvaluations(const SampleSet & samples, int count);
  void
  Launch(Kernel & kernel, Sampling sampling);

  void
  SendPatches(const Sampling & sampling);

  /** Sets METRIC_PARAMETERS. */
  void
  SetMetricArguments(Kernel & kernel, const Sampling & sampling) const;

  const LevelContext & m_Context;
  const TermPlan &     m_Plan;
  const LevelImage &   m_Fixed;
  const LevelImage &   m_Moving;
  PointLattice         m_Lattice; ///< Of a sampler of that kind.
  Volume               m_Points;
  Volume               m_Routes;
  int                  m_MostGroups;
  Volume               m_Statistics; ///< Two buffers, one after the other.
  int                  m_StatisticsBuffer{};
  Kernel               m_Measure;
  Kernel               m_Differentiate;
  int                  m_Number;
  Volume               m_Sums;

  /** Only if the images stay on the host. */
  struct PatchTransfer
  {
    Patches fixed;
    Patches moving;
    Volume  places;
    Kernel  locate;
  };
  std::optional<PatchTransfer> m_Patches;

  /** Only of a series. */
  std::optional<FrameParameters> m_Frames;

  /** Only of a groupwise metric. */
  std::optional<FrameMatrices> m_Matrices;
  std::function<void(int)>     m_CompareFrames;
};
} // namespace itk::ocl::reg

#endif
