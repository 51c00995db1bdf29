// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/dense/Orientations.h"

#include "registration/dense/LinearStep.h"

#include "itkMath.h"

namespace itk::ocl::dense
{
std::vector<Affine>
SpreadRotations(unsigned int dimension)
{
  const int           count = dimension == 2 ? 24 : 1000;
  std::vector<Affine> rotations;
  for (int number = 0; number < count; ++number)
  {
    if (dimension == 2)
    {
      rotations.push_back(RotationAbout({ 0, 0, Math::twopi * number / count }));
      continue;
    }
    // Unit quaternions on a spiral whose two angles advance by irrational shares of a turn.
    const double place = number + 0.5;
    const double inner = std::sqrt(place / count);
    const double outer = std::sqrt(1 - place / count);
    const double first = Math::twopi * place / Math::sqrt2;
    const double second = Math::twopi * place / 1.533751168755204;
    const double half = std::acos(outer * std::cos(second));
    const double scale = 2 * half / std::sin(half);
    rotations.push_back(RotationAbout(
      { scale * inner * std::sin(first), scale * inner * std::cos(first), scale * outer * std::sin(second) }));
  }
  return rotations;
}

std::vector<Affine>
ListAxisRotations()
{
  constexpr double    quarter = Math::pi_over_2;
  std::vector<Affine> rotations;
  for (const Coordinates & tilt :
       { Coordinates{}, { quarter }, { -quarter }, { 2 * quarter }, { 0, quarter }, { 0, -quarter } })
  {
    for (int turn = 0; turn < 4; ++turn)
    {
      rotations.push_back(RotationAbout(tilt).After(RotationAbout({ 0, 0, turn * quarter })));
    }
  }
  return rotations;
}
} // namespace itk::ocl::dense
