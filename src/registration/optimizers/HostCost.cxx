// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/optimizers/HostCost.h"

namespace itk::ocl::reg
{
HostCost::HostCost(Cost & cost, const Monitor & monitor, Space space)
  : m_Cost(cost)
  , m_Monitor(monitor)
  , m_Space(space)
  , m_Gradient(cost.MakeVector())
{
  const LevelContext & context = cost.GetContext();
  m_StartValues = context.launcher.Receive<float>(context.parameters, context.shape.valueCount);
  m_Scales = context.launcher.Receive<float>(cost.GetScales(), context.shape.valueCount);
  m_Start.SetSize(context.shape.parameterCount);
  m_Start.Fill(0);
  if (space == Space::Parameters)
  {
    m_Start.copy_in(context.model.GetResult(context.level, m_StartValues).parameters.data());
  }
}

SmartPointer<HostCost>
HostCost::New(Cost & cost, const Monitor & monitor, Space space)
{
  const SmartPointer<HostCost> made = new HostCost(cost, monitor, space);
  made->UnRegister();
  if (made->GetValue(made->m_Start); made->m_Last.invalidTerm || !std::isfinite(made->m_Last.value))
  {
    monitor.refuse(made->m_Last);
  }
  return made;
}

void
HostCost::Prepare(SingleValuedNonLinearOptimizer & optimizer)
{
  SingleValuedNonLinearOptimizer::ScalesType scales(m_Start.size(), 1);
  for (unsigned int number = 0; number < scales.size() && m_Space == Space::Parameters; ++number)
  {
    const float scale = m_Scales[m_Cost.GetContext().shape.PlaceOf(number)];
    scales[number] = scale > 0 ? 1 / scale : 1;
  }
  optimizer.SetCostFunction(this);
  optimizer.SetInitialPosition(m_Start);
  optimizer.SetScales(scales);
}

void
HostCost::MoveTo(const ParametersType & position) const
{
  const LevelContext & context = m_Cost.GetContext();
  std::vector<float>   values = m_StartValues;
  for (unsigned int number = 0; number < position.size(); ++number)
  {
    // A parameter with the scale 0 stays as it is.
    const std::int64_t place = context.shape.PlaceOf(number);
    const float        scale = m_Space == Space::Parameters && m_Scales[place] > 0 ? 1 : m_Scales[place];
    values[place] = static_cast<float>(values[place] + scale * (position[number] - m_Start[number]));
  }
  const Volume sent = context.launcher.Send(std::move(values));
  m_Cost.Combine(context.parameters, 1, sent, 0, sent);
}

HostCost::MeasureType
HostCost::GetValue(const ParametersType & position) const
{

  this->MoveTo(position);
  m_Cost.Evaluate(m_Samples);
  m_Cost.Collect(0, m_Gradient, m_Gradient);
  m_Last = m_Cost.ReadLog(1).front();
  m_Last.state = {};
  return std::isfinite(m_Last.value) ? m_Last.value : WorstValue;
}

void
HostCost::GetDerivative(const ParametersType & position, DerivativeType & derivative) const
{
  MeasureType value{};
  this->GetValueAndDerivative(position, value, derivative);
}

void
HostCost::GetValueAndDerivative(const ParametersType & position, MeasureType & value, DerivativeType & derivative) const
{
  derivative.SetSize(position.size());
  for (unsigned int number = 0; number < position.size() && m_DifferenceStep > 0; ++number)
  {
    const auto valueAt = [&](double step) {
      ParametersType near = position;
      near[number] += step;
      if (this->GetValue(near); m_Last.invalidTerm)
      {
        m_Monitor.refuse(m_Last);
      }
      return m_Last.value;
    };
    derivative[number] = (valueAt(m_DifferenceStep) - valueAt(-m_DifferenceStep)) / (2 * m_DifferenceStep);
  }

  value = this->GetValue(position);
  if (m_DifferenceStep > 0)
  {
    m_Last.square = derivative.squared_magnitude();
    return;
  }
  const LevelContext &     context = m_Cost.GetContext();
  const std::vector<float> gradient = context.launcher.Receive<float>(m_Gradient, context.shape.valueCount);
  for (unsigned int number = 0; number < position.size(); ++number)
  {
    const std::int64_t place = context.shape.PlaceOf(number);
    derivative[number] = gradient[place] / (m_Space == Space::Parameters && m_Scales[place] > 0 ? m_Scales[place] : 1);
  }
}

void
HostCost::Report(const ParametersType & position, double stepSize) const
{
  this->MoveTo(position);
  m_Last.state.stepSize = stepSize;
  m_Monitor.report(m_Last);
}

void
HostCost::ReportLast() const
{
  if (!m_Last.invalidTerm)
  {
    m_Monitor.report(m_Last);
  }
}
} // namespace itk::ocl::reg
