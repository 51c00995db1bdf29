// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/TransformReader.h"

#include "elastix/files/AffineMap.h"
#include "elastix/files/FslSpace.h"
#include "elastix/files/MatrixFile.h"
#include "elastix/files/TextFile.h"
#include "io/ItkImages.h"
#include "io/ReadImage.h"
#include "io/TransformFiles.h"
#include "io/Warnings.h"

#include "vnl/vnl_inverse.h"

#include <algorithm>
#include <cmath>

namespace itk::ocl::io
{
namespace
{
namespace fs = std::filesystem;

Affine
InverseOf(const Affine & map, const fs::path & file)
{
  vnl_matrix_fixed<double, 3, 3> matrix;
  for (unsigned int row = 0; row < 3; ++row)
  {
    matrix.set_row(row, map.matrix[row].data());
  }
  if (!std::isnormal(vnl_det(matrix)))
  {
    throw OclFileError(file, 0, "the matrix has no inverse, which resampling with one of FSL needs");
  }
  matrix = vnl_inverse(matrix);
  Affine linear;
  Affine shift = Affine::Identity();
  for (unsigned int row = 0; row < 3; ++row)
  {
    std::copy_n(matrix[row], 3, linear.matrix[row].begin());
    shift.offset[row] = -map.offset[row];
  }
  return linear.After(shift);
}

elx::FslSpace
FslSpaceOf(const AnyGrid & grid, const fs::path & file)
{
  if (grid.empty())
  {
    throw OclFileError(file,
                       0,
                       "a transform of FSL has a meaning only with its two images; give `itkocl resample` the moving "
                       "one as IN, and the fixed one as --reference, or give its other commands --fixed and --moving");
  }
  return elx::FslSpace(*ImageOnGrid<ImageBase<3>>(grid));
}

/** NiftyReg repeats the outer control points for ever, whereas ITK's B-spline ends within its grid. */
OclAnyTransform::Pointer
MakeBSpline(const AnyImage & controlPoints)
{
  constexpr IndexValueType margin = 3;
  const std::size_t        dimension = controlPoints.GetGrid().size();
  const Box                stored = BoxOf(controlPoints.GetGrid());
  Box                      padded = stored;
  padded.PadByRadius(Box::SizeType{ margin, margin, dimension == 3 ? margin : SizeValueType{}, 0 });
  const AnyGrid grid = CropGrid(controlPoints.GetGrid(), padded);

  // The sizes, the origin, the spacings, and the direction row by row.
  std::vector<double> fixed(dimension * (dimension + 3));
  for (std::size_t axis = 0; axis < dimension; ++axis)
  {
    fixed[axis] = static_cast<double>(grid[axis].Size);
    fixed[dimension + axis] = grid[axis].Origin;
    fixed[2 * dimension + axis] = grid[axis].Spacing;
    for (std::size_t row = 0; row < dimension; ++row)
    {
      fixed[(3 + row) * dimension + axis] = grid[axis].Direction[row];
    }
  }

  const auto * const  vectors = reinterpret_cast<const double *>(controlPoints.GetBuffer());
  const std::size_t   points = padded.GetNumberOfPixels();
  std::vector<double> coefficients(points * dimension);
  for (std::size_t point = 0; point < points; ++point)
  {
    std::size_t source = 0;
    for (std::size_t axis = 0, rest = point, stride = 1; axis < dimension; stride *= stored.GetSize(axis++))
    {
      source +=
        stride * (std::clamp<std::size_t>(rest % grid[axis].Size, margin, stored.GetSize(axis) + margin - 1) - margin);
      rest /= grid[axis].Size;
    }
    for (std::size_t axis = 0; axis < dimension; ++axis)
    {
      coefficients[axis * points + point] = vectors[source * dimension + axis];
    }
  }
  return OclMakeTransform(
    dimension == 2 ? "BSplineTransform_double_2_2" : "BSplineTransform_double_3_3", fixed, coefficients);
}
} // namespace

std::vector<std::string>
TransformReader::ListConventions()
{
  return { "greedy", "niftyreg", "ras", "fsl", "flirt", "lps" };
}

bool
TransformReader::IsFsl() const
{
  return m_Convention == "fsl" || m_Convention == "flirt";
}

bool
TransformReader::IsElastixFile(const fs::path & file)
{
  return OclParameterMap::HasUsualExtension(file) && !OclIsTransformFile(file) && !elx::IsMatrixFile(file);
}

OclAnyTransform::Pointer
TransformReader::Read(const fs::path & file, const ImageGrids & grids)
{
  if (elx::IsMatrixFile(file))
  {
    return ReadMatrix(file, grids);
  }
  return OclIsTransformFile(file) || elx::ExtensionOf(file) == ".txt" ? ReadItkTransform(file) : ReadField(file, grids);
}

OclTransformChain
TransformReader::ReadChain(const fs::path & file)
{
  OclFileReaders readers = CheckedReaders();
  readers.ReadTransform = [this](const fs::path & named) { return Read(named); };
  return OclTransformChain(file, readers);
}

OclAnyTransform::Pointer
TransformReader::ReadMatrix(const fs::path & file, const ImageGrids & grids)
{
  auto [dimension, map] = elx::MatrixFile::Read(file);
  if (m_Convention.empty())
  {
    throw OclFileError(file,
                       0,
                       "a plain matrix does not say its convention; give " +
                         (m_Option.empty() ? "it to `itkocl resample` with --convention" : m_Option) +
                         " greedy, niftyreg or fsl for the tool that wrote it, or ras or lps if it maps such points "
                         "of the fixed image to the moving image");
  }
  m_IsConventionUsed = true;
  if (IsFsl())
  {
    ++m_FslFiles;
    map = FslSpaceOf(grids.Moving, file).ToLps.After(InverseOf(map, file)).After(FslSpaceOf(grids.Fixed, file).FromLps);
  }
  else if (m_Convention != "lps")
  {
    map = elx::FlipBetweenRasAndLps().After(map).After(elx::FlipBetweenRasAndLps());
  }

  // NiftyReg and FSL write four rows for planes too.
  const bool staysInPlane = std::abs(map.matrix[2][0]) + std::abs(map.matrix[2][1]) + std::abs(map.offset[2]) < 1e-5;
  const AnyGrid & known = grids.Moving.empty() ? grids.Fixed : grids.Moving;
  return elx::MakeAffineTransform(map, known.size() == 2 && staysInPlane ? 2 : dimension);
}

OclAnyTransform::Pointer
TransformReader::ReadField(const fs::path & file, const ImageGrids & grids)
{
  const auto [vectors, kind] = ReadFieldImage(file);
  if (kind == elx::FieldKind::ControlPoints)
  {
    return MakeBSpline(vectors);
  }
  if (kind == elx::FieldKind::Displacements)
  {
    return ToFieldTransform(vectors);
  }
  if ((kind == elx::FieldKind::ThreeVolumes && !IsFsl()) || vectors.GetGrid().size() != 3)
  {
    throw OclFileError(file,
                       0,
                       "it is a series, and no image of vectors; if it is a 3D field of FSL, give " +
                         (m_Option.empty() ? "it to `itkocl resample` with --convention" : m_Option) + " fsl");
  }
  m_IsConventionUsed = m_IsConventionUsed || IsFsl();
  ++m_FslFiles;
  // As applywarp does, this lays the field over the fixed image by their FSL coordinates.
  const elx::FslSpace own = FslSpaceOf(vectors.GetGrid(), file);
  const elx::FslSpace fixed = grids.Fixed.empty() ? own : FslSpaceOf(grids.Fixed, file);
  return OclComposeTransforms({ elx::MakeAffineTransform(own.ToLps.After(fixed.FromLps), 3),
                                ToFieldTransform(vectors),
                                elx::MakeAffineTransform(FslSpaceOf(grids.Moving, file).ToLps.After(own.FromLps), 3) });
}

void
TransformReader::WarnIfConventionIsUnused() const
{
  if (!m_Convention.empty() && !m_IsConventionUsed)
  {
    Warn(m_Option + " has no effect, because no transform is a plain matrix or a field of FSL");
  }
}
} // namespace itk::ocl::io
