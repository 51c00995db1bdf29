// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_Term_h
#define OclImaging_registration_Term_h

#include "registration/InitialTransform.h"
#include "registration/Metrics.h"
#include "registration/Sampler.h"
#include "registration/TransformModel.h"

namespace itk::ocl::reg
{
/** What the parameters say of one metric at one level. */
struct TermPlan
{
  /** The options are at the level. */
  TermPlan(const Options & options, std::size_t number, const Inputs & inputs);

  Metric      metric;
  LevelRecipe fixed;
  LevelRecipe moving;
  Sampler     sampler;
  double      weight{ 1 };
  double      leastValidShare{};
  Coordinates slopeScales{ 1, 1, 1, 1 };
  bool        scalesAlongImageAxes{};
};

/** What the terms of a level share. */
struct LevelSetting
{
  const Launcher &         launcher;
  const Inputs &           inputs;
  const InitialTransform & initial;
  std::array<Volume, 2>    initialDeformations;
  const TransformModel &   model;
  TransformModel::Shape    shape;
  Volume                   parameters;
  std::array<cl_uint, 2>   randomKey;
};

/** Which samples to take. */
struct Draw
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

/** The derivatives' sums, and the outcomes, of all the terms of a cost. Evaluate.cl describes them. */
struct Accumulators
{
  Volume sums;
  int    copies{};
  Volume outcomes;
};

/** One metric on the device. */
class Term
{
public:
  Term(const LevelSetting & setting,
       const TermPlan &     plan,
       const LevelImage &   fixed,
       const LevelImage &   moving,
       int                  number,
       const Accumulators & accumulators);

  /** Queues the kernels that add the derivative to the sums, and write the outcome. */
  void
  Evaluate(const Draw & draw);

  /** The points of a lattice of the fixed image's indices, as PlaceFrames() gives them. */
  Volume
  PlaceFrames(const PointLattice & lattice, bool usesMask) const;

  /** A kernel of the program that has this term's transform. */
  Kernel
  MakeKernel(const char * name) const;

  const TermPlan &
  GetPlan() const
  {
    return m_Plan;
  }

  const LevelImage &
  GetFixed() const
  {
    return m_Fixed;
  }

private:
  /** These repeat the structures of Sample.cl. */
  struct Sampling
  {
    cl_int4   launch;
    cl_uint4  random;
    cl_int4   method;
    cl_int4   counts;
    cl_float4 low;
    cl_float4 high;
    cl_float4 region;
    cl_float4 factors;
  };
  struct Scene
  {
    cl_int4                  fixedSize;
    cl_int4                  movingSize;
    cl_int4                  nodeCounts;
    MaskShape                fixedMask;
    MaskShape                movingMask;
    DeviceMap                shiftToMoving;
    DeviceMap                slopeToForce;
    std::array<cl_float4, 4> tuning;
  };

  Scene
  MakeScene() const;
  Sampling
  MakeSampling(Sampler::Kind kind, std::int64_t count) const;
  Sampling
  MakeSampling(const PointLattice & lattice) const;
  Sampling
  MakeSampling(const Draw & draw) const;
  void
  SetWorld(Kernel & kernel, const Sampling & sampling) const;

  const LevelSetting & m_Setting;
  const TermPlan &     m_Plan;
  const LevelImage &   m_Fixed;
  const LevelImage &   m_Moving;
  Scene                m_Scene;
  Volume               m_Points;
  Volume               m_Routes;
  int                  m_MostGroups;
  int                  m_Half{};
  Kernel               m_Measure;
  Kernel               m_Differentiate;
};
} // namespace itk::ocl::reg

#endif
