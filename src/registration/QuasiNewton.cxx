// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/LineSearch.h"
#include "registration/Optimizer.h"

#include <cmath>

namespace itk::ocl::reg
{
namespace
{
struct QuasiNewtonRules
{
  int        iterations;
  int        memory;
  double     leastGradient;
  bool       needsWolfe;
  bool       drawsAnew;
  LineSearch search;
};

/** Limited-memory BFGS (Nocedal, 1980). The vectors stay on the device, and the host waits for their products. */
class QuasiNewton
{
public:
  QuasiNewton(const QuasiNewtonRules & rules, Cost & cost, const Monitor & monitor)
    : m_Rules(rules)
    , m_Cost(cost)
    , m_Monitor(monitor)
  {}

  std::string
  Run()
  {
    for (int iteration = 0; iteration < m_Rules.iterations; ++iteration)
    {
      m_Cost.Combine(m_Start, 1, m_Parameters, 0, m_Parameters);
      if (iteration == 0 || m_Rules.drawsAnew)
      {
        m_Draw.number = iteration;
        if (this->EvaluateAt(0); m_Last.lackingTerm)
        {
          m_Monitor.refuse(m_Last);
        }
      }
      const double size = std::sqrt(this->Multiply(m_Start, m_Start));
      if (std::sqrt(m_Last.square) <= m_Rules.leastGradient * std::max(size, 1.0))
      {
        m_Monitor.report(m_Last);
        return "The gradient magnitude has (nearly) vanished";
      }

      this->FindDirection();
      const bool meetsConditions = this->SearchLine();
      m_Monitor.report(m_Last);
      if (m_Last.state.s[0] == 0 || (!meetsConditions && m_Rules.needsWolfe))
      {
        return "Wolfe conditions are not satisfied";
      }
    }
    return AllIterationsDone;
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
    m_Cost.Evaluate(m_Draw);
    m_Cost.Collect(0, m_Gradient, m_Direction);
    m_Last = m_Cost.ReadLog(1).front();
    m_Last.state = ToFloat4({ step });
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
    const auto      result = m_Rules.search.Run(start, [this](double step) { return this->EvaluateAt(step); });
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
    if (m_History.size() > static_cast<std::size_t>(m_Rules.memory))
    {
      m_History.pop_front();
    }
    return result.meetsConditions;
  }

  const QuasiNewtonRules & m_Rules;
  Cost &                   m_Cost;
  const Monitor &          m_Monitor;
  const Volume &           m_Parameters{ m_Cost.GetSetting().parameters };
  const Volume             m_Start{ m_Cost.MakeVector() };
  const Volume             m_Gradient{ m_Cost.MakeVector() };
  const Volume             m_Direction{ m_Cost.MakeVector() };
  std::deque<Correction>   m_History;
  Draw                     m_Draw;
  Record                   m_Last;
};
} // namespace

Optimizer
ReadQuasiNewton(const Options & options, const Inputs &, const TransformModel::Shape &)
{
  const QuasiNewtonRules rules{ options.Integer("MaximumNumberOfIterations", 100, 0),
                                options.Integer("LBFGSUpdateAccuracy", 5, 0, 1000),
                                options.Number("GradientMagnitudeTolerance", 1e-6, 0),
                                options.Flag("StopIfWolfeNotSatisfied", true),
                                options.Flag("NewSamplesEveryIteration", false),
                                { options.Positive("StepLength", 1),
                                  options.Number("LineSearchValueTolerance", 1e-4, 0, 1),
                                  options.Number("LineSearchGradientTolerance", 0.9, 0, 1),
                                  options.Integer("MaximumNumberOfLineSearchIterations", 20, 1) } };
  return { rules.iterations, 2 * rules.memory + 7, 0, [rules](Cost & cost, const Monitor & monitor) {
            return QuasiNewton(rules, cost, monitor).Run();
          } };
}
} // namespace itk::ocl::reg
