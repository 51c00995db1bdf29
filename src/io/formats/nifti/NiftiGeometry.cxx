// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/formats/nifti/NiftiGeometry.h"

#include "io/Warnings.h"
#include "io/formats/GridImageIO.h"

#include "vnl/vnl_cross.h"
#include "vnl/vnl_det.h"
#include "vnl/vnl_matrix_fixed.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace itk::ocl::io
{
namespace
{
using Vector3 = vnl_vector_fixed<double, 3>;
using Matrix3 = vnl_matrix_fixed<double, 3, 3>;

/** Takes a coordinate from RAS to LPS, or back. */
constexpr std::array<double, 3> Flip{ -1, -1, 1 };

/** A qform or an sform: where the voxels are, in RAS and in the file's unit. */
struct Form
{
  Matrix3 Direction;
  Vector3 Spacing;
  Vector3 Origin;

  Matrix3
  GetSteps() const
  {
    Matrix3 steps = Direction;
    for (unsigned int axis = 0; axis < 3; ++axis)
    {
      steps.scale_column(axis, Spacing[axis]);
    }
    return steps;
  }
};

/** The library mends the spacing only of the axes that the image has. */
Vector3
GetPixdim(const nifti_image & header)
{
  Vector3 pixdim(header.dx, header.dy, header.dz);
  std::replace_if(
    pixdim.begin(), pixdim.end(), [](double step) { return !std::isnormal(step); }, 1.0);
  return pixdim;
}

Form
ToForm(const nifti_dmat44 & matrix)
{
  Form form;
  for (unsigned int axis = 0; axis < 3; ++axis)
  {
    const Vector3 step(matrix.m[0][axis], matrix.m[1][axis], matrix.m[2][axis]);
    form.Spacing[axis] = step.magnitude();
    form.Direction.set_column(axis, step.is_zero() ? step : step / form.Spacing[axis]);
    form.Origin[axis] = matrix.m[axis][3];
  }
  return form;
}

Form
WithSpacing(Form form, const Vector3 & spacing)
{
  form.Spacing = spacing;
  return form;
}

/** Nothing, if it does not span space. */
std::optional<Form>
ReadSform(const nifti_image & header)
{
  Form form = ToForm(header.sto_xyz);
  // The sform of a single slice may lack the third axis.
  if (header.dim[3] == 1 && form.Spacing[2] == 0)
  {
    form.Direction.set_column(2, vnl_cross_3d(form.Direction.get_column(0), form.Direction.get_column(1)).normalize());
    form.Spacing[2] = std::abs(GetPixdim(header)[2]);
  }
  return std::abs(vnl_det(form.Direction)) > 1e-6 && form.Origin.is_finite() ? std::optional(form) : std::nullopt;
}

/** The greatest distance between the places of one voxel, or 0 if round-off or a few decimals explain it. */
double
MeasureDisagreement(const Form & a, const Form & b, const nifti_image & header)
{
  // Near a half turn, a quaternion in float is good to about 1e-3 radians.
  constexpr double tolerancePerLength = 2e-3;
  constexpr double toleranceInVoxels = 0.1;
  const double     voxel = std::min({ std::abs(a.Spacing[0]), std::abs(a.Spacing[1]), std::abs(a.Spacing[2]) });

  bool   agree = true;
  double greatest = 0;
  for (unsigned int corner = 0; corner < 8; ++corner)
  {
    Vector3 index;
    for (unsigned int axis = 0; axis < 3; ++axis)
    {
      index[axis] = (corner >> axis & 1U) * static_cast<double>(header.dim[axis + 1] - 1);
    }
    const Vector3 path = a.GetSteps() * index;
    const double  distance = (a.Origin + path - b.Origin - b.GetSteps() * index).magnitude();
    agree = agree && distance <= toleranceInVoxels * voxel + tolerancePerLength * path.magnitude();
    greatest = std::max(greatest, distance);
  }
  return agree ? 0 : greatest;
}

/** ITK's test of an sform, with its tolerances. ITK takes the spacing of such a form from pixdim. */
bool
IsRigid(const Form & sform, const Vector3 & pixdim)
{
  return std::abs(vnl_det(sform.GetSteps())) > 1e-5 && (sform.Spacing - pixdim).inf_norm() <= 1e-3 &&
         (sform.Direction * sform.Direction.transpose()).is_identity(1e-4);
}

/** Sets the header's quaternion to the rotation nearest the form's direction, and returns that qform. */
Form
FitQform(const Form & form, nifti_image & h)
{
  nifti_dmat44 matrix{};
  for (unsigned int row = 0; row < 3; ++row)
  {
    std::copy_n(form.Direction[row], 3, matrix.m[row]);
  }
  nifti_dmat44_to_quatern(
    matrix, &h.quatern_b, &h.quatern_c, &h.quatern_d, nullptr, nullptr, nullptr, nullptr, nullptr, nullptr, &h.qfac);
  h.qoffset_x = form.Origin[0];
  h.qoffset_y = form.Origin[1];
  h.qoffset_z = form.Origin[2];
  return WithSpacing(ToForm(nifti_quatern_to_dmat44(
                       h.quatern_b, h.quatern_c, h.quatern_d, h.qoffset_x, h.qoffset_y, h.qoffset_z, 1, 1, 1, h.qfac)),
                     form.Spacing);
}

/** Whether the qform was computed from the sform, and so only approximates it. */
bool
HasFittedQform(const nifti_image & header, const Form & sform)
{
  nifti_image fitted = header;
  FitQform(sform, fitted);
  const Vector3 stored(header.quatern_b, header.quatern_c, header.quatern_d);
  const Vector3 expected(fitted.quatern_b, fitted.quatern_c, fitted.quatern_d);
  return std::min((stored - expected).inf_norm(), (stored + expected).inf_norm()) <= 1e-6;
}

double
MillimetresPerUnit(const nifti_image & header)
{
  return header.xyz_units == NIFTI_UNITS_METER ? 1e3 : header.xyz_units == NIFTI_UNITS_MICRON ? 1e-3 : 1;
}

double
SecondsPerUnit(const nifti_image & header)
{
  return header.time_units == NIFTI_UNITS_MSEC ? 1e-3 : header.time_units == NIFTI_UNITS_USEC ? 1e-6 : 1;
}

Form
ChooseOfBothForms(const nifti_image & header, const Form & qform, const Form & sform)
{
  const double distance = MeasureDisagreement(qform, sform, header);
  const bool   isScanner = header.sform_code == NIFTI_XFORM_SCANNER_ANAT;
  const bool   isRigid = IsRigid(sform, qform.Spacing);
  const bool   areEqual = (sform.GetSteps() - qform.GetSteps()).absolute_value_max() <= 1e-5 &&
                        (sform.Origin - qform.Origin).one_norm() <= 1e-7;
  const bool itkTakesSform = isRigid ? isScanner : areEqual;
  if (distance > 0)
  {
    Warn(fmt::format("its qform and its sform disagree by up to {:.3g} mm; the {} is used, as in ITK, and results do "
                     "not keep the {}; to use that, set {}_code to 0 in the header",
                     distance * MillimetresPerUnit(header),
                     itkTakesSform ? "sform" : "qform",
                     itkTakesSform ? "qform" : "sform",
                     itkTakesSform ? "sform" : "qform"));
  }
  if (itkTakesSform)
  {
    return qform.Spacing.min_value() > 0 ? WithSpacing(sform, qform.Spacing) : sform;
  }
  // A rounded rotation, as StoreNiftiGrid() writes it, is read back exactly.
  return distance == 0 && isScanner && HasFittedQform(header, sform) ? sform : qform;
}

Form
ChooseForm(const nifti_image & header)
{
  const Vector3 pixdim = GetPixdim(header);
  const Form    qform = WithSpacing(ToForm(header.qto_xyz), pixdim);
  const bool    hasQform = header.qform_code != NIFTI_XFORM_UNKNOWN;
  if (header.sform_code == NIFTI_XFORM_UNKNOWN)
  {
    // With no form, ITK lays the axes along LPS.
    Matrix3 lps(0.0);
    lps.set_diagonal(Vector3(Flip.data()).as_vector());
    return hasQform ? qform : Form{ lps, pixdim, Vector3(0.0) };
  }
  const std::optional<Form> sform = ReadSform(header);
  if (!sform)
  {
    if (!hasQform)
    {
      throw std::runtime_error("its sform has no inverse, and it has no qform; mend the header");
    }
    Warn("its sform has no inverse, so the qform is used; mend the header if that is wrong");
    return qform;
  }
  if (hasQform)
  {
    return ChooseOfBothForms(header, qform, *sform);
  }
  return IsRigid(*sform, pixdim) ? WithSpacing(*sform, pixdim) : *sform;
}

unsigned int
CountAxes(const nifti_image & header)
{
  // A header with components has 5 axes whatever the image has, so only the sizes can tell.
  const bool   isVector = header.intent_code == NIFTI_INTENT_VECTOR || header.intent_code == NIFTI_INTENT_SYMMATRIX;
  const auto   least = isVector || header.dim[5] > 1 ? 1 : std::min<unsigned int>(header.ndim, 3);
  unsigned int axes = 4;
  while (axes > least && header.dim[axes] == 1)
  {
    --axes;
  }
  return axes;
}
} // namespace

AnyGrid
ReadNiftiGrid(const nifti_image & header)
{
  const Form   form = ChooseForm(header);
  unsigned int dimension = CountAxes(header);
  // Two coordinates cannot describe an upright slice.
  if (dimension == 2 && std::abs(vnl_det(form.Direction[0], form.Direction[1])) < 1e-6)
  {
    dimension = 3;
  }
  const unsigned int spatial = std::min(dimension, 3U);

  AnyGrid grid = MakePlainGrid(std::vector<std::size_t>(header.dim + 1, header.dim + 1 + dimension));
  for (unsigned int axis = 0; axis < spatial; ++axis)
  {
    // Adding 0 turns -0 into 0.
    grid[axis].Origin = Flip[axis] * form.Origin[axis] * MillimetresPerUnit(header) + 0.0;
    grid[axis].Spacing = form.Spacing[axis] * MillimetresPerUnit(header);
    const double length = spatial < 3 ? form.Direction.get_column(axis).extract(spatial).magnitude() : 1;
    for (unsigned int row = 0; row < spatial; ++row)
    {
      grid[axis].Direction[row] = Flip[row] * form.Direction(row, axis) / length + 0.0;
    }
  }
  if (dimension == 4)
  {
    grid[3].Spacing = header.dt * SecondsPerUnit(header);
    grid[3].Origin = header.toffset * SecondsPerUnit(header);
  }
  return grid;
}

void
StoreNiftiGrid(const AnyGrid & grid, nifti_image & header)
{
  const AnyGrid      plain = MakePlainGrid({ 1, 1, 1 });
  const unsigned int spatial = std::min<unsigned int>(grid.size(), 3);
  header.sto_xyz = {};
  for (unsigned int axis = 0; axis < 3; ++axis)
  {
    const Axis & source = axis < spatial ? grid[axis] : plain[axis];
    header.sto_xyz.m[axis][3] = Flip[axis] * source.Origin;
    for (unsigned int row = 0; row < std::min<std::size_t>(source.Direction.size(), 3); ++row)
    {
      header.sto_xyz.m[row][axis] = Flip[row] * source.Direction[row] * source.Spacing;
    }
  }
  const Form sform = ToForm(header.sto_xyz);
  header.dx = sform.Spacing[0];
  header.dy = sform.Spacing[1];
  header.dz = sform.Spacing[2];
  header.xyz_units = NIFTI_UNITS_MM;
  if (grid.size() == 4)
  {
    header.dt = grid[3].Spacing;
    header.toffset = grid[3].Origin;
    header.time_units = NIFTI_UNITS_SEC;
  }

  // A qform cannot hold a shear. Programs that read only the qform would misplace the image without a word.
  const bool qformFits = MeasureDisagreement(FitQform(sform, header), sform, header) == 0;
  header.qform_code = qformFits ? NIFTI_XFORM_SCANNER_ANAT : NIFTI_XFORM_UNKNOWN;
  header.sform_code = NIFTI_XFORM_SCANNER_ANAT;
}
} // namespace itk::ocl::io
