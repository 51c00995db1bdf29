// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_Cost_h
#define OclImaging_registration_Cost_h

#include "registration/Term.h"

#include <deque>

namespace itk::ocl::reg
{
/** A row of the log that the device keeps. SharedTypes.cl describes it. */
struct LogRow
{
  OptimizerState      state{};
  double              value{};
  std::vector<double> termValues;
  /** The lengths of the terms' own derivatives, if they are measured. */
  std::vector<double> termGradientMagnitudes;
  /** Of a vector with itself, and with another. */
  double square{};
  double product{};
  /** The first term with too few valid samples, and their share. */
  std::optional<std::size_t> invalidTerm;
  double                     validShare{};
};

/** The weighted sum of a level's metrics, as a function of the scaled parameters. Nothing here waits but ReadLog(). */
class Cost
{
public:
  static constexpr int LogRows = 256;

  Cost(const LevelContext &          context,
       const std::vector<TermPlan> & plans,
       ImageCache &                  cache,
       const StageOptions &          stage);

  /** The device memory of all but the images, if the optimizer takes so many vectors. */
  static std::uint64_t
  CountBytes(const Launcher &              launcher,
             const std::vector<TermPlan> & plans,
             const StageOptions &          stage,
             const TransformModel::Shape & shape,
             int                           vectors);

  const LevelContext &
  GetContext() const
  {
    return m_Context;
  }

  /** Its fixed image and mask stand for all, where a size or a step is estimated. */
  const Term &
  GetFirstTerm() const
  {
    return m_Terms.front();
  }

  const std::deque<Term> &
  GetTerms() const
  {
    return m_Terms;
  }

  /** The only term, if one launch should evaluate it for many iterations. */
  Term *
  GetFusedTerm()
  {
    return m_IsFused ? &m_Terms.front() : nullptr;
  }

  int
  CountGroups() const
  {
    return m_Groups;
  }

  /** Whether any term has such a sampler. */
  bool
  IsRandom() const;
  bool
  IsConfinedToRegions() const;

  /** What the gradient is multiplied by, and a step along it. It must be set before anything else is done. */
  void
  SetScales(const std::vector<float> & scales);

  const Volume &
  GetScales() const
  {
    return m_Scales;
  }

  /** Zeros, one for each parameter. */
  Volume
  MakeVector() const;

  /** Leaves the gradient in the sums. A kernel must take it before the next call. */
  void
  Evaluate(const SampleSet & samples);

  /** Takes the gradient, and logs its products with itself and with the other vector, which may be its old value. */
  void
  Collect(int row, const Volume & gradient, const Volume & other);

  /** Logs the products of one vector with itself and with the other. */
  void
  Multiply(int row, const Volume & one, const Volume & other);

  /** result = a * one + b * other, or with the other multiplied by the scales too. */
  void
  Combine(const Volume & result,
          double         a,
          const Volume & one,
          double         b,
          const Volume & other,
          bool           scalesOther = false);

  /** Sets the parameters to the centre plus Gaussian noise in the scaled space. */
  void
  Perturb(const Volume & centre, double sigma, int number);

  /** A kernel of an optimizer's unit, which follows Gradient.cl. */
  Kernel
  MakeKernel(const char * name, const std::string & unit = {}) const;
  /** Adds GRADIENT_PARAMETERS, or of those only the layout and the log. */
  void
  AddGradientArguments(Kernel & kernel) const;
  void
  AddLogArguments(Kernel & kernel) const;
  void
  Launch(Kernel & kernel) const;

  /** The first rows. */
  std::vector<LogRow>
  ReadLog(int count) const;

private:
  const LevelImage &
  FindImage(const LevelImagePlan & plan, ImageCache & cache);

  const LevelContext &        m_Context;
  int                         m_Groups;
  bool                        m_IsFused{};
  std::vector<LevelImagePlan> m_ImagePlans;
  std::deque<LevelImage>      m_Images;
  Accumulators                m_Accumulators;
  Volume                      m_Log;
  Volume                      m_Scales;
  std::deque<Term>            m_Terms;
  Kernel                      m_Collect;
  Kernel                      m_Multiply;
  Kernel                      m_Combine;
  /** Only with relative weights. */
  std::optional<Kernel> m_MeasureDerivatives;
  std::optional<Kernel> m_BalanceWeights;
};
} // namespace itk::ocl::reg

#endif
