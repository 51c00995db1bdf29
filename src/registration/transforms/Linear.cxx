// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/transforms/Linear.h"

#include "KernelSources.h"
#include "blocks/Launching.h"
#include "registration/Centres.h"
#include "registration/OptionError.h"

#include <algorithm>

namespace itk::ocl::reg
{
namespace
{
using Role = ParameterRole;
using CentreMethod = LinearOptions::CentreMethod;

std::vector<double>
CompleteScales(const std::vector<double> & given, const std::vector<Role> & roles)
{
  const bool takesAnyCount = std::count(roles.begin(), roles.end(), Role::UniformScale) > 0;
  if (!takesAnyCount && given.size() > 1 && given.size() != roles.size())
  {
    throw OptionError("give one scale, or one for each of the " + std::to_string(roles.size()) + " parameters",
                      { Option::Scales });
  }
  std::vector<double> scales;
  for (const Role role : roles)
  {
    const bool isForAll = !takesAnyCount && given.size() == 1;
    const bool isGiven = isForAll ? role != Role::Shift : scales.size() < given.size();
    const int  usual = role == Role::Shift ? 1 : role == Role::UniformScale ? 10'000 : 100'000;
    scales.push_back(isGiven ? given[isForAll ? 0 : scales.size()] : usual);
    if (!(scales.back() >= std::numeric_limits<float>::min()))
    {
      throw OptionError("a scale is " + ToText(scales.back()) + "; use a number above 0", { Option::Scales });
    }
  }
  return scales;
}

class LinearModel : public TransformModel
{
public:
  LinearModel(const TransformContext & context, LinearOptions options, LinearKind kind)
    : m_Context(context)
    , m_Options(std::move(options))
    , m_Kind(std::move(kind))
  {
    m_Shape.parameterCount = static_cast<std::int64_t>(m_Kind.roles.size());
    m_Shape.valueCount = 4 * DivideUp(m_Shape.parameterCount, 4);
    if (!m_Options.estimatesScales)
    {
      m_Scales = CompleteScales(m_Options.scales, m_Kind.roles);
      m_Scales.resize(m_Shape.valueCount);
    }
    if (!m_Options.knownScales.empty() && m_Options.knownScales.size() != m_Kind.roles.size())
    {
      throw OptionError("give one scale for each of the " + std::to_string(m_Kind.roles.size()) +
                          " parameters, or none",
                        { Option::Scales });
    }
    if (m_Options.centreMethod == CentreMethod::Top && context.inputs.GetDimension() != 3)
    {
      throw OptionError("only a volume has a top; use the geometrical centre", { Option::CentreMethod });
    }
  }

  void
  Initialize(ImageCache & cache) override
  {
    const Inputs &                 inputs = m_Context.inputs;
    const Grid &                   fixed = inputs.fixed.front().grid;
    const bool                     shifts = m_Options.alignsCentres && !m_Context.hasInitial;
    const bool                     usesOrigins = m_Options.centreMethod == CentreMethod::Origins;
    const std::vector<Coordinates> centres = this->FindCentres(cache, shifts || usesOrigins);
    Coordinates                    fixedCentre = centres.front();
    const Coordinates &            movingCentre = centres.back();
    for (unsigned int axis = 0; axis < MaximumDimension && usesOrigins; ++axis)
    {
      fixedCentre[axis] =
        movingCentre[axis] - inputs.moving.front().grid.indexToPoint.offset[axis] + fixed.indexToPoint.offset[axis];
    }

    const Coordinates centre = m_Options.centreOfRotation.value_or(fixedCentre);
    m_Centre = m_Context.before.empty() ? centre : Coordinates{};
    for (const TransformTree * before : m_Context.before)
    {
      const Coordinates moved = before->stockMap(centre);
      for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
      {
        m_Centre[axis] += moved[axis] / static_cast<double>(m_Context.before.size());
      }
    }
    m_Shape.toTransformSpace = Affine::Identity();
    for (unsigned int axis = 0; axis < inputs.GetDimension(); ++axis)
    {
      m_Shape.toTransformSpace.offset[axis] = -m_Centre[axis];
      m_Shape.shift[axis] = shifts ? movingCentre[axis] - fixedCentre[axis] : 0;
    }
    m_Shape.reach = 1 + DiameterOf(fixed) + DistanceBetween(centre, fixed.indexToPoint.offset);
  }

  std::string
  GetSource() const override
  {
    return std::string(m_Kind.source) + kernels::Linear;
  }

  Defines
  GetDefines() const override
  {
    return m_Kind.defines;
  }

  Shape
  GetShape(int) const override
  {
    return m_Shape;
  }

  std::vector<double>
  GetScales(int) const override
  {
    return m_Scales;
  }

  void
  OverrideScales(std::vector<double> & scales) const override
  {
    const std::vector<double> & known = m_Options.knownScales;
    std::transform(known.begin(), known.end(), scales.begin(), scales.begin(), [](double given, double estimated) {
      return given > 0 ? given : estimated;
    });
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
    unsigned int    axis = 0;
    for (const Role role : m_Kind.roles)
    {
      const double start = role == Role::Shift ? m_Shape.shift[axis++] : role == Role::Rotation ? 0 : 1;
      result.parameters.push_back(start + values[result.parameters.size()]);
    }
    if (result.parameters.size() > axis)
    {
      result.centre = m_Centre;
    }
    return result;
  }

private:
  /** That of the fixed image, and then that of the moving one. */
  std::vector<Coordinates>
  FindCentres(ImageCache & cache, bool needsMoving) const
  {
    const Inputs & inputs = m_Context.inputs;
    const auto     firstOf = [this](const std::vector<RegistrationImage> & masks) {
      return m_Kind.centresOnMasks && !masks.empty() && m_Options.centreMethod != CentreMethod::Origins ? masks.data()
                                                                                                            : nullptr;
    };
    std::vector<MaskedImage> images{ { inputs.fixed.data(), firstOf(inputs.fixedMasks) } };
    if (needsMoving)
    {
      images.push_back({ inputs.moving.data(), firstOf(inputs.movingMasks) });
    }
    if (m_Options.centreMethod == CentreMethod::Gravity)
    {
      return FindCentresOfGravity(cache, inputs, images, m_Options.gravityThreshold);
    }
    if (m_Options.centreMethod == CentreMethod::Top)
    {
      return FindCentresBelowTops(cache, images);
    }
    std::vector<Coordinates> centres(images.size());
    std::transform(images.begin(), images.end(), centres.begin(), [&cache](const MaskedImage & masked) {
      return FindGeometricalCentre(cache, *masked.image, masked.mask);
    });
    return centres;
  }

  TransformContext    m_Context;
  LinearOptions       m_Options;
  LinearKind          m_Kind;
  Coordinates         m_Centre{};
  Shape               m_Shape;
  std::vector<double> m_Scales;
};

std::vector<Role>
ThenShifts(std::vector<Role> roles, const TransformContext & context)
{
  roles.insert(roles.end(), context.inputs.GetDimension(), Role::Shift);
  return roles;
}

std::vector<Role>
RigidRoles(const TransformContext & context)
{
  return ThenShifts(std::vector(context.inputs.GetDimension() == 3 ? 3 : 1, Role::Rotation), context);
}
} // namespace

std::unique_ptr<TransformModel>
MakeLinearModel(const TransformContext & context, const LinearOptions & options, LinearKind kind)
{
  return std::make_unique<LinearModel>(context, options, std::move(kind));
}

TransformFactory
TranslationTransform(const LinearOptions & options)
{
  return [options](const TransformContext & context) {
    return MakeLinearModel(context, options, { kernels::Translation, ThenShifts({}, context), true });
  };
}

TransformFactory
EulerTransform(const LinearOptions & options, bool rotatesAboutXFirst)
{
  return [options, rotatesAboutXFirst](const TransformContext & context) {
    LinearKind kind{ kernels::Euler, RigidRoles(context), false };
    kind.defines.Set("ROTATES_ABOUT_X_FIRST", rotatesAboutXFirst && context.inputs.GetDimension() == 3);
    return MakeLinearModel(context, options, kind);
  };
}

TransformFactory
SimilarityTransform(const LinearOptions & options)
{
  return [options](const TransformContext & context) {
    std::vector<Role> roles = RigidRoles(context);
    roles.insert(context.inputs.GetDimension() == 3 ? roles.end() : roles.begin(), Role::UniformScale);
    return MakeLinearModel(context, options, { kernels::Similarity, roles, false });
  };
}

TransformFactory
AffineTransform(const LinearOptions & options)
{
  return [options](const TransformContext & context) {
    const unsigned int dimension = context.inputs.GetDimension();
    std::vector<Role>  roles(dimension * dimension, Role::Rotation);
    for (unsigned int axis = 0; axis < dimension; ++axis)
    {
      roles[axis * (dimension + 1)] = Role::Diagonal;
    }
    return MakeLinearModel(context, options, { kernels::Affine, ThenShifts(roles, context), true });
  };
}

TransformFactory
AffineDtiTransform(const LinearOptions & options)
{
  return [options](const TransformContext & context) {
    const unsigned int dimension = context.inputs.GetDimension();
    std::vector<Role>  roles(dimension == 3 ? 6 : 3, Role::Rotation);
    roles.insert(roles.end(), dimension, Role::Diagonal);
    return MakeLinearModel(context, options, { kernels::AffineDti, ThenShifts(roles, context), false });
  };
}

TransformFactory
AffineLogTransform(const LinearOptions & options)
{
  return [options](const TransformContext & context) {
    const unsigned int      dimension = context.inputs.GetDimension();
    const std::vector<Role> roles(dimension * dimension, Role::Rotation);
    return MakeLinearModel(context, options, { kernels::AffineLog, ThenShifts(roles, context), false });
  };
}
} // namespace itk::ocl::reg
