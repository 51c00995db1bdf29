// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_optimizers_HostCost_h
#define OclImaging_registration_optimizers_HostCost_h

#include "registration/Cost.h"

#include "itkSingleValuedNonLinearOptimizer.h"

namespace itk::ocl::reg
{
/** A level's cost as ITK's optimizers take it. The device evaluates it, and the host waits for each evaluation. */
class HostCost final : public SingleValuedCostFunction
{
public:
  /** Line searches multiply such values with each other, so it is not the greatest double. */
  static constexpr double WorstValue = 1e100;

  /** What the optimizer's position is. */
  enum class Space : std::uint8_t
  {
    Parameters,      ///< Those of ITK's class for the transform. The optimizer gets their scales.
    ScaledParameters ///< Their changes since the start of the level, over the cost's scales.
  };

  /** Throws, as the monitor does, if the level starts with too few valid samples. */
  static SmartPointer<HostCost>
  New(Cost & cost, const Monitor & monitor, Space space);

  /** Gives the optimizer this cost, its start and its scales. */
  void
  Prepare(SingleValuedNonLinearOptimizer & optimizer);

  const ParametersType &
  GetStart() const
  {
    return m_Start;
  }

  /** For an optimizer that draws random numbers. It differs between levels and stages. */
  std::uint32_t
  GetSeed() const
  {
    return m_Cost.GetContext().random.seed + m_Cost.GetContext().random.level;
  }

  /** Makes the derivative a central difference, with steps of this length. */
  void
  UseFiniteDifferences(double step)
  {
    m_DifferenceStep = step;
  }

  void
  UseSamples(int number)
  {
    m_Samples.number = number;
  }

  /** Moves the transform there, and tells the monitor of an iteration. */
  void
  Report(const ParametersType & position, double stepSize = 0) const;

  /** Tells the monitor of the last evaluation, unless that had too few valid samples. */
  void
  ReportLast() const;

  void
  MoveTo(const ParametersType & position) const;

  unsigned int
  GetNumberOfParameters() const override
  {
    return m_Start.size();
  }

  /** With too few valid samples, it is WorstValue. */
  MeasureType
  GetValue(const ParametersType & position) const override;

  void
  GetDerivative(const ParametersType & position, DerivativeType & derivative) const override;

  void
  GetValueAndDerivative(const ParametersType & position,
                        MeasureType &          value,
                        DerivativeType &       derivative) const override;

private:
  HostCost(Cost & cost, const Monitor & monitor, Space space);

  Cost &             m_Cost;
  const Monitor &    m_Monitor;
  Space              m_Space;
  Volume             m_Gradient;
  std::vector<float> m_StartValues;
  std::vector<float> m_Scales;
  ParametersType     m_Start;
  SampleSet          m_Samples;
  double             m_DifferenceStep{};
  mutable LogRow     m_Last;
};
} // namespace itk::ocl::reg

#endif
