// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/transforms/KernelSpline.h"

#include "KernelSources.h"
#include "blocks/Launching.h"
#include "mapping/KernelSplines.h"
#include "registration/OptionError.h"

#include "vnl/algo/vnl_svd.h"

#include <cmath>

namespace itk::ocl::reg
{
namespace
{
/** As in KernelSpline.cl. */
constexpr std::size_t SplinesPerBundle = 16;

class KernelSplineModel : public TransformModel
{
public:
  KernelSplineModel(const KernelSplineOptions & options, const TransformContext & context)
    : m_Options(options)
    , m_Dimension(context.inputs.GetDimension())
    , m_CoupledAxes(m_Dimension == 3 && options.couplingFactor != 0 ? 3 : 1)
    , m_Sources(context.inputs.fixedPoints)
    , m_Targets(context.inputs.movingPoints)
  {
    if (m_Sources.size() <= m_Dimension || m_Sources.size() > MostLandmarks ||
        (!m_Targets.empty() && m_Targets.size() != m_Sources.size()))
    {
      throw OptionError("a spline through landmarks needs from " + std::to_string(m_Dimension + 1) + " to " +
                          std::to_string(MostLandmarks) +
                          " fixed points, and as many moving ones or none, but there are " +
                          std::to_string(m_Sources.size()) + " and " + std::to_string(m_Targets.size()),
                        { Option::Landmarks });
    }
    for (const TransformTree * before : context.before)
    {
      std::transform(m_Sources.begin(), m_Sources.end(), m_Sources.begin(), before->stockMap);
    }
    m_Targets = m_Targets.empty() ? m_Sources : m_Targets;

    m_Shape.toTransformSpace = MapIntoUnitBall(m_Sources, m_Dimension);
    this->RequireOneSolution();
    m_Shape.parameterCount = static_cast<std::int64_t>(m_Sources.size() * m_Dimension);
    m_Shape.valueCount = 4 * DivideUp(m_Shape.parameterCount, 4);
    m_Shape.hasSlopes = false;
    m_Shape.constantCount =
      static_cast<std::int64_t>(std::pow(m_Sources.size() * m_CoupledAxes + 2 * SplinesPerBundle, 2));

    // Far from the landmarks, a spline moves a point much further than any of them.
    m_Shape.reach = 1 + DiameterOf(context.inputs.fixed.front().grid) * m_Shape.toTransformSpace.matrix[0][0];
  }

  void
  Initialize(ImageCache &) override
  {
    for (std::size_t value = 0; value < m_Sources.size() * m_Dimension; ++value)
    {
      m_Constants.push_back(m_Targets[value / m_Dimension][value % m_Dimension] -
                            m_Sources[value / m_Dimension][value % m_Dimension]);
    }
    m_Constants.resize(m_Shape.valueCount);

    std::vector<Coordinates> vectors{ { m_Options.radialFactor, m_Options.couplingFactor, 1.0 * m_Options.power } };
    std::transform(m_Sources.begin(), m_Sources.end(), std::back_inserter(vectors), m_Shape.toTransformSpace);
    for (const Coordinates & vector : vectors)
    {
      m_Constants.insert(m_Constants.end(), vector.begin(), vector.end());
    }

    // Each of the first columns of the system's inverse is the spline that moves one landmark.
    const vnl_matrix<double> inverse =
      vnl_svd<double>(this->MakeSystem({ vectors.begin() + 1, vectors.end() }), -1e-12).pinverse();
    const std::size_t splines = m_Sources.size() * m_CoupledAxes;
    for (unsigned int row = 0; row < inverse.rows(); ++row)
    {
      m_Constants.insert(m_Constants.end(), inverse[row], inverse[row] + splines);
      m_Constants.resize(m_Constants.size() + (SplinesPerBundle - splines % SplinesPerBundle) % SplinesPerBundle);
    }
  }

  std::string
  GetSource() const override
  {
    return kernels::KernelSpline;
  }

  Defines
  GetDefines() const override
  {
    return Defines()
      .Set("LANDMARKS", static_cast<std::int64_t>(m_Sources.size()))
      .Set("IS_ELASTIC", m_CoupledAxes > 1)
      .Set("VALUE_COUNT", m_Shape.valueCount);
  }

  /** The displacements at the start, the kernel's shape, the landmarks, and a row of coefficients for each term. */
  std::vector<float>
  GetConstants() const override
  {
    return m_Constants;
  }

  Shape
  GetShape(int) const override
  {
    return m_Shape;
  }

  std::vector<double>
  GetScales(int) const override
  {
    std::vector<double> scales(m_Shape.parameterCount, 1);
    scales.resize(m_Shape.valueCount);
    return scales;
  }

  std::vector<float>
  CarryTo(int, const std::vector<float> & values) const override
  {
    return values;
  }

  TransformResult
  GetResult(int, const std::vector<float> & values) const override
  {
    TransformResult result;
    for (std::size_t value = 0; value < m_Sources.size() * m_Dimension; ++value)
    {
      result.parameters.push_back(m_Targets[value / m_Dimension][value % m_Dimension] + values[value]);
      result.landmarks.push_back(m_Sources[value / m_Dimension][value % m_Dimension]);
    }
    return result;
  }

private:
  /** Otherwise the spline that is optimised here would not be the one that ITK fits to the result. */
  void
  RequireOneSolution() const
  {
    constexpr double   least = 1e-6;
    vnl_matrix<double> points(m_Sources.size(), m_Dimension + 1, 1);
    for (unsigned int row = 0; row < points.rows(); ++row)
    {
      const Coordinates point = m_Shape.toTransformSpace(m_Sources[row]);
      std::copy_n(point.begin(), m_Dimension, points[row]);
      for (unsigned int other = 0; other < row && m_Options.stiffness == 0; ++other)
      {
        if (DistanceBetween(point, m_Shape.toTransformSpace(m_Sources[other])) < least)
        {
          throw OptionError("the fixed landmarks " + std::to_string(other + 1) + " and " + std::to_string(row + 1) +
                              " are the same point; leave one out",
                            { Option::Transform });
        }
      }
    }
    if (!(vnl_svd<double>(points).well_condition() > least))
    {
      throw OptionError(std::string("the fixed landmarks all lie ") +
                          (m_Dimension == 2 ? "on one line" : "in one plane") +
                          ", so they do not fix the spline elsewhere; add one that lies away from it",
                        { Option::Transform });
    }
  }

  /** An entry of the kernel's matrix, for a landmark at one point and a displacement at the other. */
  double
  KernelAt(const Coordinates & one, const Coordinates & other, unsigned int row, unsigned int column) const
  {
    const double length = DistanceBetween(one, other);
    if (length == 0 || m_Dimension == 2)
    {
      return length == 0 ? 0 : length * length * std::log(length);
    }
    const double coupling = (one[row] - other[row]) * (one[column] - other[column]) / (length * length);
    return std::pow(length, m_Options.power) *
           ((row == column ? m_Options.radialFactor : 0) + m_Options.couplingFactor * coupling);
  }

  /** Bookstein's, with a block of the coupled axes for each landmark and each term of the affine part. */
  vnl_matrix<double>
  MakeSystem(const std::vector<Coordinates> & landmarks) const
  {
    const std::size_t splines = landmarks.size() * m_CoupledAxes;
    const std::size_t size = splines + (m_Dimension + 1) * m_CoupledAxes;
    const double      stiffness =
      m_Options.stiffness * std::pow(m_Shape.toTransformSpace.matrix[0][0], m_Dimension == 2 ? 2 : m_Options.power);
    vnl_matrix<double> system(size, size, 0);
    for (unsigned int row = 0; row < splines; ++row)
    {
      const Coordinates & point = landmarks[row / m_CoupledAxes];
      const unsigned int  axis = row % m_CoupledAxes;
      for (unsigned int column = 0; column < splines; ++column)
      {
        system(row, column) =
          row == column ? stiffness
                        : this->KernelAt(point, landmarks[column / m_CoupledAxes], axis, column % m_CoupledAxes);
      }
      for (unsigned int term = 0; term <= m_Dimension; ++term)
      {
        const std::size_t column = splines + term * m_CoupledAxes + axis;
        system(row, column) = system(column, row) = term < m_Dimension ? point[term] : 1;
      }
    }
    return system;
  }

  KernelSplineOptions      m_Options;
  unsigned int             m_Dimension;
  unsigned int             m_CoupledAxes;
  std::vector<Coordinates> m_Sources;
  std::vector<Coordinates> m_Targets;
  Shape                    m_Shape;
  std::vector<float>       m_Constants;
};
} // namespace

TransformFactory
KernelSplineTransform(const KernelSplineOptions & options)
{
  RequireInRange("a spline's stiffness", options.stiffness, 0);
  return [options](const TransformContext & context) { return std::make_unique<KernelSplineModel>(options, context); };
}
} // namespace itk::ocl::reg
