// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "elastix/files/FieldConvention.h"

#include "elastix/files/AffineMap.h"
#include "elastix/files/Words.h"

#include "itkMetaDataObject.h"

#include <cmath>

namespace itk::ocl::elx
{
namespace
{
std::string
TextOf(const ImageIOBase & io, const std::string & key)
{
  std::string text;
  ExposeMetaData(io.GetMetaDataDictionary(), key, text);
  return std::string(Trim(text.substr(0, text.find('\0'))));
}

int
CodeOf(const ImageIOBase & io, const std::string & key)
{
  const double code = ParseNumber(TextOf(io, key)).value_or(0);
  return std::abs(code) < 1e6 ? static_cast<int>(code) : -1;
}

/** Whether the pixels are scalars, and the last axis is a 4th or 5th that could hold the components. */
bool
HasAxisOfComponents(const ImageIOBase & io)
{
  const unsigned int last = io.GetNumberOfDimensions() - 1;
  return io.GetNumberOfComponents() == 1 && (last == 3 || (last == 4 && io.GetDimensions(3) == 1)) &&
         (io.GetDimensions(last) == 3 || (io.GetDimensions(last) == 2 && io.GetDimensions(2) == 1));
}

void
ReadNiftyRegIntent(const ImageIOBase & io, FieldConvention & convention)
{
  // NiftyReg's NREG_TRANS_TYPE. The others are velocities.
  enum : std::uint8_t
  {
    Deformation = 0,
    Displacement = 1,
    CubicGrid = 2,
    LinearGrid = 6
  };
  const int type = CodeOf(io, "intent_p1");
  if (type != Deformation && type != Displacement && type != CubicGrid && type != LinearGrid)
  {
    throw std::invalid_argument(
      std::string(type > CubicGrid && type < LinearGrid ? "it holds velocities" : "it is an unknown kind of file") +
      " of NiftyReg; make a field of it with `reg_transform -ref FIXED -def FILE OUT`");
  }
  convention.ToLps = FlipBetweenRasAndLps();
  convention.HoldsPositions = type != Displacement;
  convention.Kind = type == CubicGrid ? FieldKind::ControlPoints : FieldKind::Displacements;
}

void
ReadNiftiIntent(const ImageIOBase & io, FieldConvention & convention)
{
  constexpr int displacementVector = 1006;
  constexpr int fnirtField = 2006;
  constexpr int lastOfFsl = 2018;
  const int     intent = CodeOf(io, "intent_code");
  convention.IsPlanar = HasAxisOfComponents(io);
  if (intent > fnirtField && intent <= lastOfFsl)
  {
    throw std::invalid_argument("it holds coefficients of FSL's FNIRT, or a result of its TOPUP; make a field of it "
                                "with `fnirtfileutils --withaff` or `convertwarp`");
  }
  if (intent == displacementVector)
  {
    // From version 5.4 on, ITK's own reader turns these vectors into LPS. It cannot do that in 2D.
    const bool isTurned = ITK_VERSION_MAJOR * 100 + ITK_VERSION_MINOR >= 504 &&
                          io.GetNameOfClass() == std::string("NiftiImageIO") && io.GetNumberOfComponents() == 3;
    convention.ToLps = isTurned ? Affine::Identity() : FlipBetweenRasAndLps();
  }
  else if (intent == fnirtField || convention.IsPlanar)
  {
    convention.Kind = intent == fnirtField ? FieldKind::Fsl : FieldKind::ThreeVolumes;
  }
}

/** ITK gives the frame in LPS, and does not apply it. */
Affine
ReadMeasurementFrame(const ImageIOBase & io)
{
  Affine                           toLps = Affine::Identity();
  std::vector<std::vector<double>> columns;
  if (ExposeMetaData(io.GetMetaDataDictionary(), "NRRD_measurement frame", columns) && columns.size() <= 3)
  {
    for (std::size_t i = 0; i < columns.size() * columns.size(); ++i)
    {
      toLps.matrix[i % columns.size()][i / columns.size()] = columns[i / columns.size()].at(i % columns.size());
    }
  }
  return toLps;
}
} // namespace

FieldConvention::FieldConvention(const ImageIOBase & io)
{
  // The marks of NiftyReg and Slicer survive when ITK copies a file to another format.
  const std::string format = ToLower(io.GetNameOfClass());
  if (TextOf(io, "intent_name") == "NREG_TRANS")
  {
    IsPlanar = HasAxisOfComponents(io);
    ReadNiftyRegIntent(io, *this);
  }
  else if (format.find("nifti") != std::string::npos)
  {
    ReadNiftiIntent(io, *this);
  }
  else if (format.find("nrrd") != std::string::npos)
  {
    ToLps = ReadMeasurementFrame(io);
  }

  const std::string mark = ToLower(TextOf(io, "displacement field type"));
  IsModeling = mark == "modeling" || mark == "modelling";
  if (!IsModeling && !mark.empty() && mark != "resampling")
  {
    throw std::invalid_argument("its \"displacement field type\" is " + Excerpt(mark) +
                                R"(; set it to "resampling" or "modeling", as Slicer does)");
  }
}
} // namespace itk::ocl::elx
