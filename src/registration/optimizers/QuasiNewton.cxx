// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/optimizers/QuasiNewton.h"

#include "registration/Cost.h"
#include "registration/OptionError.h"

#include <cmath>

namespace itk::ocl::reg
{
namespace
{
/** The vectors stay on the device, and the host waits for their products. */
class QuasiNewtonRun
{
public:
  QuasiNewtonRun(const QuasiNewtonOptions & options, Cost & cost, const Monitor & monitor)
    : m_Options(options)
    , m_Cost(cost)
    , m_Monitor(monitor)
  {}

  OptimizerResult
  Run()
  {
    for (int iteration = 0; iteration < m_Options.iterations; ++iteration)
    {
      m_Cost.Combine(m_Start, 1, m_Parameters, 0, m_Parameters);
      if (iteration == 0 || m_Options.usesNewSamples)
      {
        m_Samples.number = iteration;
        if (this->EvaluateAt(0); m_Last.invalidTerm)
        {
          m_Monitor.refuse(m_Last);
        }
      }
      const double size = std::sqrt(this->Multiply(m_Start, m_Start));
      if (std::sqrt(m_Last.square) <= m_Options.leastGradient * std::max(size, 1.0))
      {
        m_Monitor.report(m_Last);
        return { "The gradient magnitude has (nearly) vanished" };
      }

      this->FindDirection();
      const bool meetsConditions = this->SearchLine();
      m_Monitor.report(m_Last);
      if (m_Last.state.stepSize == 0 || (!meetsConditions && m_Options.needsWolfe))
      {
        return { "Wolfe conditions are not satisfied" };
      }
    }
    return {};
  }

private:
  /** A step, and the change of the gradient over it. */
  struct Correction
  {
    Volume step;
    Volume change;
    double product;
    double squaredChange;
  };

  double
  Multiply(const Volume & one, const Volume & other)
  {
    m_Cost.Multiply(0, one, other);
    return m_Cost.ReadLog(1).front().product;
  }

  LinePoint
  EvaluateAt(double step)
  {
    m_Cost.Combine(m_Parameters, 1, m_Start, step, m_Direction, true);
    m_Cost.Evaluate(m_Samples);
    m_Cost.Collect(0, m_Gradient, m_Direction);
    m_Last = m_Cost.ReadLog(1).front();
    m_Last.state = {};
    m_Last.state.stepSize = step;
    return { step, m_Last.value, m_Last.product };
  }

  void
  FindDirection()
  {
    m_Cost.Combine(m_Direction, m_History.empty() ? -1 / std::sqrt(m_Last.square) : -1, m_Gradient, 0, m_Gradient);
    std::vector<double> shares(m_History.size());
    for (std::size_t age = shares.size(); age-- > 0;)
    {
      shares[age] = this->Multiply(m_History[age].step, m_Direction) / m_History[age].product;
      const double curvature = age == 0 ? m_History.back().product / m_History.back().squaredChange : 1;
      m_Cost.Combine(m_Direction, curvature, m_Direction, -curvature * shares[age], m_History[age].change);
    }
    for (std::size_t age = 0; age < shares.size(); ++age)
    {
      const double share = shares[age] - this->Multiply(m_History[age].change, m_Direction) / m_History[age].product;
      m_Cost.Combine(m_Direction, 1, m_Direction, share, m_History[age].step);
    }
  }

  /** Ends at the best point, and remembers the step if the cost curves upward along it. */
  bool
  SearchLine()
  {
    Correction correction{ m_Cost.MakeVector(), m_Cost.MakeVector(), 0, 0 };
    m_Cost.Combine(correction.change, 1, m_Gradient, 0, m_Gradient);
    const LinePoint start{ 0, m_Last.value, this->Multiply(m_Gradient, m_Direction) };
    const auto      result = m_Options.search.Run(start, [this](double step) { return this->EvaluateAt(step); });
    if (!result.meetsConditions)
    {
      this->EvaluateAt(result.best.step);
    }

    m_Cost.Combine(correction.step, result.best.step, m_Direction, 0, m_Direction);
    m_Cost.Combine(correction.change, 1, m_Gradient, -1, correction.change);
    correction.product = result.best.step * (result.best.slope - start.slope);
    correction.squaredChange = this->Multiply(correction.change, correction.change);
    if (correction.product > 0 && correction.squaredChange > 0)
    {
      m_History.push_back(correction);
    }
    if (m_History.size() > static_cast<std::size_t>(m_Options.memory))
    {
      m_History.pop_front();
    }
    return result.meetsConditions;
  }

  const QuasiNewtonOptions & m_Options;
  Cost &                     m_Cost;
  const Monitor &            m_Monitor;
  const Volume &             m_Parameters{ m_Cost.GetContext().parameters };
  const Volume               m_Start{ m_Cost.MakeVector() };
  const Volume               m_Gradient{ m_Cost.MakeVector() };
  const Volume               m_Direction{ m_Cost.MakeVector() };
  std::deque<Correction>     m_History;
  SampleSet                  m_Samples;
  LogRow                     m_Last;
};
} // namespace

Optimizer
QuasiNewton(const QuasiNewtonOptions & options)
{
  RequireInRange("the memory of L-BFGS", options.memory, 0, QuasiNewtonOptions::LongestMemory);
  RequireInRange("the number of a line search's trials", options.search.mostTrials, 1);
  RequirePositive("a line search's first step", options.search.firstStep);
  const auto run = [options](Cost & cost, const Monitor & monitor) {
    return QuasiNewtonRun(options, cost, monitor).Run();
  };
  return { options.iterations, run, 2 * options.memory + 7 };
}
} // namespace itk::ocl::reg
