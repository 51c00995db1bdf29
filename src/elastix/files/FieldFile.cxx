// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "itkOclTransformFile.h"

#include "elastix/files/FieldConvention.h"
#include "elastix/files/FieldFile.h"
#include "elastix/files/FslSpace.h"
#include "elastix/files/InvertField.h"
#include "elastix/files/TextFile.h"
#include "itkImage.h"
#include "itkImageFileReader.h"
#include "itkImageIOFactory.h"
#include "itkIndexRange.h"

#include <algorithm>
#include <cmath>

namespace itk
{
using namespace ocl;
using namespace ocl::elx;

namespace
{
template <unsigned int VDimension>
using Field = Image<Vector<double, VDimension>, VDimension>;

template <unsigned int VDimension>
typename Field<VDimension>::Pointer
ReadInterleaved(ImageIOBase & io)
{
  const auto reader = ImageFileReader<Field<VDimension>>::New();
  reader->SetImageIO(&io);
  reader->SetFileName(io.GetFileName());
  reader->Update();
  const typename Field<VDimension>::Pointer field = reader->GetOutput();
  field->DisconnectPipeline();
  return field;
}

template <unsigned int VDimension, typename TValue>
typename Field<VDimension>::Pointer
ReadPlanar(ImageIOBase & io)
{
  ImageIORegion whole(io.GetNumberOfDimensions());
  for (unsigned int axis = 0; axis < io.GetNumberOfDimensions(); ++axis)
  {
    whole.SetSize(axis, io.GetDimensions(axis));
  }
  std::vector<TValue> planes(whole.GetNumberOfPixels());
  io.SetIORegion(whole);
  io.Read(planes.data());

  const auto                 field = Field<VDimension>::New();
  Size<VDimension>           size;
  Vector<double, VDimension> spacing;
  for (unsigned int axis = 0; axis < VDimension; ++axis)
  {
    size[axis] = io.GetDimensions(axis);
    spacing[axis] = std::abs(io.GetSpacing(axis));
  }
  field->SetRegions(size);
  field->SetSpacing(spacing);
  field->Allocate();
  const std::size_t pixels = planes.size() / VDimension;
  for (std::size_t i = 0; i < planes.size(); ++i)
  {
    field->GetBufferPointer()[i % pixels][i / pixels] = planes[i];
  }
  return field;
}

template <unsigned int VDimension>
typename Field<VDimension>::Pointer
ReadVectors(ImageIOBase & io, bool isPlanar)
{
  // ITK's reader drops the whole direction when it drops an axis of one pixel. It also reads the header again, which
  // undoes what the caller has mended.
  typename Field<VDimension>::DirectionType direction;
  Point<double, VDimension>                 origin;
  for (unsigned int axis = 0; axis < VDimension; ++axis)
  {
    origin[axis] = io.GetOrigin(axis);
    for (unsigned int row = 0; row < VDimension; ++row)
    {
      direction(row, axis) = io.GetSpacing(axis) < 0 ? -io.GetDirection(axis)[row] : io.GetDirection(axis)[row];
    }
  }

  const auto field = !isPlanar                                         ? ReadInterleaved<VDimension>(io)
                     : io.GetComponentType() == IOComponentEnum::FLOAT ? ReadPlanar<VDimension, float>(io)
                                                                       : ReadPlanar<VDimension, double>(io);
  field->SetOrigin(origin);
  field->SetDirection(direction);

  const double * const values = field->GetBufferPointer()->GetDataPointer();
  if (!std::all_of(values, values + field->GetPixelContainer()->Size() * VDimension, [](double value) {
        return std::abs(value) <= OclFileLimits::Magnitude;
      }))
  {
    throw std::invalid_argument("the field holds a displacement that is not a finite number");
  }
  return field;
}

/** Calls visit(vector, the position of its pixel) for each pixel. */
template <unsigned int VDimension, typename TVisit>
void
VisitVectors(Field<VDimension> & field, const TVisit & visit)
{
  auto * vector = field.GetBufferPointer();
  for (const auto & index : ImageRegionIndexRange<VDimension>(field.GetBufferedRegion()))
  {
    visit(*vector++, field.template TransformIndexToPhysicalPoint<double>(index).GetVectorFromOrigin());
  }
}

template <unsigned int VDimension>
Vector<double, VDimension>
Apply(const Affine & map, const Vector<double, VDimension> & vector)
{
  Coordinates coordinates{};
  std::copy(vector.begin(), vector.end(), coordinates.begin());
  return Vector<double, VDimension>(map(coordinates).data());
}

/** FSL does not mark that either. It takes the reading under which the displacements vary less. */
bool
HoldsFslPositions(Field<3> & field, const Affine & toLps)
{
  std::array<Vector<double, 3>, 2> sums{ Vector<double, 3>(0.0), Vector<double, 3>(0.0) };
  std::array<double, 2>            squares{};
  VisitVectors<3>(field, [&](const Vector<double, 3> & stored, const Vector<double, 3> & position) {
    const std::array readings{ stored, Apply(toLps, stored) - position };
    for (std::size_t i = 0; i < readings.size(); ++i)
    {
      sums[i] += readings[i];
      squares[i] += readings[i].GetSquaredNorm();
    }
  });
  const auto count = static_cast<double>(field.GetPixelContainer()->Size());
  return squares[1] - sums[1].GetSquaredNorm() / count < squares[0] - sums[0].GetSquaredNorm() / count;
}

template <unsigned int VDimension>
DataObject::Pointer
ReadDisplacements(ImageIOBase & io, FieldConvention convention)
{
  const auto field = ReadVectors<VDimension>(io, convention.IsPlanar);
  if constexpr (VDimension == 3)
  {
    if (convention.Kind == FieldKind::Fsl || convention.Kind == FieldKind::ThreeVolumes)
    {
      const Affine toLps = FslSpace(*field).ToLps;
      convention.HoldsPositions = HoldsFslPositions(*field, toLps);
      convention.ToLps = convention.HoldsPositions ? toLps : Affine{ toLps.matrix, {} };
    }
  }
  if (convention.HoldsPositions || convention.ToLps.matrix != Affine::Identity().matrix)
  {
    VisitVectors<VDimension>(*field, [&](auto & vector, const auto & position) {
      vector = Apply(convention.ToLps, vector) - position * static_cast<double>(convention.HoldsPositions);
    });
  }
  return convention.IsModeling ? InvertField(*field) : DataObject::Pointer(field);
}
} // namespace

StoredField
ocl::elx::ReadField(ImageIOBase & io)
{
  const FieldConvention convention(io);
  unsigned int          dimension = io.GetNumberOfDimensions();
  const unsigned int    components = convention.IsPlanar ? io.GetDimensions(--dimension) : io.GetNumberOfComponents();
  while (dimension > std::max(components, 2U) && io.GetDimensions(dimension - 1) == 1)
  {
    --dimension;
  }
  if (dimension != components || dimension < 2 || dimension > 3 || io.GetPixelType() == IOPixelEnum::RGB)
  {
    throw std::invalid_argument("a displacement field needs vectors of 2 components in 2D, or 3 in 3D, but this " +
                                std::to_string(dimension) + "D image has pixels of " + std::to_string(components));
  }
  const IOComponentEnum type = io.GetComponentType();
  if (convention.IsPlanar && type != IOComponentEnum::FLOAT && type != IOComponentEnum::DOUBLE)
  {
    throw std::invalid_argument("it is a series of integer images, and a displacement field needs vectors");
  }
  return { (dimension == 2 ? ReadDisplacements<2> : ReadDisplacements<3>)(io, convention), convention.Kind };
}

void
ocl::elx::RequireDisplacements(FieldKind kind, const std::filesystem::path & file)
{
  if (kind == FieldKind::ControlPoints)
  {
    throw OclFileError(file,
                       0,
                       "it holds the control points of a B-spline of NiftyReg, and no field; give it to `itkocl "
                       "resample`, or make a field of it with `reg_transform -ref FIXED -def FILE OUT`");
  }
  if (kind != FieldKind::Displacements)
  {
    throw OclFileError(file,
                       0,
                       "it is laid out as a field of FSL, which has a meaning only with the moving image; give both to "
                       "`itkocl resample --convention fsl`");
  }
}

DataObject::Pointer
OclReadDisplacementField(const std::filesystem::path & file)
{
  RequireReadable(file);
  const auto io = ImageIOFactory::CreateImageIO(file.string().c_str(), IOFileModeEnum::ReadMode);
  if (!io)
  {
    throw OclFileError(file, 0, "no image format that this program has registered with ITK can read the file");
  }
  try
  {
    io->SetFileName(file.string());
    io->ReadImageInformation();
    const StoredField field = ReadField(*io);
    RequireDisplacements(field.Kind, file);
    return field.Vectors;
  }
  catch (const OclFileError &)
  {
    throw;
  }
  catch (const ExceptionObject & error)
  {
    throw OclFileError(file, 0, error.GetDescription());
  }
  catch (const std::invalid_argument & error)
  {
    throw OclFileError(file, 0, error.what());
  }
}
} // namespace itk
