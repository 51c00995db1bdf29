// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "blocks/Launching.h"
#include "registration/HostPixels.h"
#include "KernelSources.h"
#include "registration/TransformModel.h"

#include <algorithm>

namespace itk::ocl::reg
{
namespace
{
/** What a linear transform's parameter does. Its value is its scale, unless the user gives another. */
enum class Role : int
{
  Shift = 1,
  Zoom = 10'000,
  Turn = 100'000,
  Stretch = Turn + 1
};

struct LinearKind
{
  const char *       source;
  std::vector<Role>  roles;
  bool               centresOnMasks; ///< As elastix has it.
  Defines            defines{};
  Table<std::string> words{};
};

/** The point of each image that the start brings together. */
std::array<Coordinates, 2>
FindAnchors(const Options & options, const Inputs & inputs, bool usesMasks)
{
  constexpr const char * key = "AutomaticTransformInitializationMethod";
  const std::string      method =
    options.Choice(key, "GeometricalCenter", { "GeometricalCenter", "CenterOfGravity", "Origins" });
  const auto find = [&](const InputImage & image, const std::vector<InputImage> & masks) {
    const InputImage * const mask = usesMasks && !masks.empty() ? masks.data() : nullptr;
    if (method != "CenterOfGravity")
    {
      return FindGeometricalCentre(image, method == "Origins" ? nullptr : mask);
    }
    const double threshold = options.Number("LowerThresholdForCenterGravity", 500);
    const auto   centre = FindCentreOfGravity(
      image,
      mask,
      options.Integer("NumberOfSamplesForCenteredTransformInitialization", 10000, 1),
      options.Flag("CenterOfGravityUsesLowerThreshold", false) ? std::optional(threshold) : std::nullopt);
    if (!centre)
    {
      options.Fail(key, "an image's pixels add up to 0 or NaN, so it has no centre of gravity; use GeometricalCenter");
    }
    return *centre;
  };

  std::array anchors{ find(inputs.fixed.front(), inputs.fixedMasks), find(inputs.moving.front(), inputs.movingMasks) };
  for (unsigned int axis = 0; axis < MaximumDimension && method == "Origins"; ++axis)
  {
    anchors[0][axis] = anchors[1][axis] - inputs.moving.front().grid.indexToPoint.offset[axis] +
                       inputs.fixed.front().grid.indexToPoint.offset[axis];
  }
  return anchors;
}

std::optional<Coordinates>
ReadCentre(const Options & options, const InputImage & fixed)
{
  for (const bool isIndex : { true, false })
  {
    const std::string key = isIndex ? "CenterOfRotation" : "CenterOfRotationPoint";
    if (options.Count(key) > 0 && options.Count(key) < fixed.dimension)
    {
      options.Fail(key, "give a coordinate for each of the " + std::to_string(fixed.dimension) + " axes");
    }
    if (options.Count(key) > 0)
    {
      Coordinates centre{};
      for (unsigned int axis = 0; axis < fixed.dimension; ++axis)
      {
        centre[axis] = options.At(axis).Number(key, 0) - (isIndex ? static_cast<double>(fixed.start[axis]) : 0);
      }
      return isIndex ? fixed.grid.indexToPoint(centre) : centre;
    }
  }
  return {};
}

class LinearModel : public TransformModel
{
public:
  LinearModel(const Options & options, const Inputs & inputs, LinearKind kind)
    : m_Kind(std::move(kind))
    , m_Dimension(inputs.GetDimension())
  {
    const InputImage & fixed = inputs.fixed.front();
    const auto [fixedAnchor, movingAnchor] = FindAnchors(options, inputs, m_Kind.centresOnMasks);
    const bool        shifts = options.Flag("AutomaticTransformInitialization", false) && !inputs.initial;
    const Coordinates centre = ReadCentre(options, fixed).value_or(fixedAnchor);
    m_Centre = inputs.initial && !AddsToInitial(options) ? inputs.initial->stockMap(centre) : centre;

    m_Shape.pointToFrame = Affine::Identity();
    for (unsigned int axis = 0; axis < m_Dimension; ++axis)
    {
      m_Shape.pointToFrame.offset[axis] = -m_Centre[axis];
      m_Shape.shift[axis] = shifts ? movingAnchor[axis] - fixedAnchor[axis] : 0;
    }
    m_Shape.reach = 1 + DiameterOf(fixed.grid) + DistanceBetween(centre, fixed.grid.indexToPoint.offset);
    m_Shape.parameterCount = static_cast<std::int64_t>(m_Kind.roles.size());
    m_Shape.valueCount = 4 * DivideUp(m_Shape.parameterCount, 4);
    if (!options.Flag("AutomaticScalesEstimation", false))
    {
      this->ReadScales(options);
    }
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

  std::vector<float>
  CarryTo(int, const std::vector<float> & values) const override
  {
    return values;
  }

  TransformEntries
  Describe(int, const std::vector<float> & values) const override
  {
    std::vector<double> parameters;
    unsigned int        axis = 0;
    for (const Role role : m_Kind.roles)
    {
      const double start = role == Role::Shift ? m_Shape.shift[axis++] : role == Role::Turn ? 0 : 1;
      parameters.push_back(start + values[parameters.size()]);
    }
    TransformEntries entries{ m_Kind.words, { { "TransformParameters", parameters } } };
    if (parameters.size() > m_Dimension)
    {
      entries.numbers.push_back({ "CenterOfRotationPoint", { m_Centre.begin(), m_Centre.begin() + m_Dimension } });
    }
    return entries;
  }

private:
  /** As in elastix, a single value is for all that is not a shift, but a similarity takes as many as there are. */
  void
  ReadScales(const Options & options)
  {
    const std::size_t count = options.Count("Scales");
    const bool        takesAnyCount = std::count(m_Kind.roles.begin(), m_Kind.roles.end(), Role::Zoom) > 0;
    if (!takesAnyCount && count > 1 && count != m_Kind.roles.size())
    {
      options.Fail("Scales",
                   "give one value, or one for each of the " + std::to_string(m_Kind.roles.size()) + " parameters");
    }
    for (const Role role : m_Kind.roles)
    {
      const double usual = static_cast<int>(std::min(role, Role::Turn));
      const bool   isGiven = takesAnyCount ? m_Scales.size() < count : count > 1 || role != Role::Shift;
      m_Scales.push_back(!isGiven ? usual : options.At(m_Scales.size()).Positive("Scales", usual));
    }
    m_Scales.resize(m_Shape.valueCount);
  }

  LinearKind          m_Kind;
  unsigned int        m_Dimension;
  Coordinates         m_Centre{};
  Shape               m_Shape;
  std::vector<double> m_Scales;
};

std::vector<Role>
ThenShifts(std::vector<Role> roles, const Inputs & inputs)
{
  roles.insert(roles.end(), inputs.GetDimension(), Role::Shift);
  return roles;
}
} // namespace

std::unique_ptr<TransformModel>
ReadTranslation(const Options & options, const Inputs & inputs)
{
  return std::make_unique<LinearModel>(
    options, inputs, LinearKind{ kernels::Translation, ThenShifts({}, inputs), true });
}

std::unique_ptr<TransformModel>
ReadEuler(const Options & options, const Inputs & inputs)
{
  const bool isSpatial = inputs.GetDimension() == 3;
  const bool turnsAboutXFirst = options.Flag("ComputeZYX", false) && isSpatial;
  LinearKind kind{ kernels::Euler, ThenShifts(std::vector(isSpatial ? 3 : 1, Role::Turn), inputs), false };
  kind.defines.Set("TURNS_ABOUT_X_FIRST", turnsAboutXFirst);
  if (isSpatial)
  {
    kind.words.emplace_back("ComputeZYX", turnsAboutXFirst ? "true" : "false");
  }
  return std::make_unique<LinearModel>(options, inputs, kind);
}

std::unique_ptr<TransformModel>
ReadSimilarity(const Options & options, const Inputs & inputs)
{
  const bool        isSpatial = inputs.GetDimension() == 3;
  std::vector<Role> roles = ThenShifts(std::vector(isSpatial ? 3 : 1, Role::Turn), inputs);
  roles.insert(isSpatial ? roles.end() : roles.begin(), Role::Zoom);
  return std::make_unique<LinearModel>(options, inputs, LinearKind{ kernels::Similarity, roles, false });
}

std::unique_ptr<TransformModel>
ReadAffine(const Options & options, const Inputs & inputs)
{
  const unsigned int dimension = inputs.GetDimension();
  std::vector<Role>  roles(dimension * dimension, Role::Turn);
  for (unsigned int axis = 0; axis < dimension; ++axis)
  {
    roles[axis * (dimension + 1)] = Role::Stretch;
  }
  return std::make_unique<LinearModel>(options, inputs, LinearKind{ kernels::Affine, ThenShifts(roles, inputs), true });
}
} // namespace itk::ocl::reg
