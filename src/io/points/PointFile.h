// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_points_PointFile_h
#define src_io_points_PointFile_h

#include "detail/itkOclGeometry.h"
#include "elastix/files/VtkPoints.h"

#include <filesystem>
#include <functional>
#include <vector>

namespace itk::ocl::io
{
using PointList = std::vector<Coordinates>;
using PointSpace = elx::MeshSpace;

/** Beyond those of tables, of elastix's lists and of VTK files. */
struct PointLimits
{
  static constexpr std::size_t TextBytes = std::size_t{ 1 } << 26;
  static constexpr std::size_t JsonDepth = 64;
  static constexpr std::size_t JsonKeysInObject = 1000;
  static constexpr std::size_t JsonValues = std::size_t{ 1 } << 22;
};

/** The points of a file, and the way to write it again with other points in their places. */
struct PointFile
{
  /** In LPS. With two dimensions they have no z, and the file keeps its own. */
  PointList Points;
  bool      AreIndices{};
  /** The file's new bytes. It takes as many physical points, in LPS. */
  std::function<std::string(const PointList &)> Rewrite;
};

/** What the caller knows of a file of points. */
struct PointSource
{
  std::filesystem::path File;
  unsigned int          Dimension{};
  PointSpace            Space{}; ///< That of --space, for a file that does not name its own.

  /** Unknown if neither the file nor the caller names one. Throws if they differ. */
  PointSpace
  ChooseSpace(PointSpace named) const;
};

/** Reads elastix's list, a table, Slicer's markups or a legacy VTK file. */
PointFile
ReadPointFile(const PointSource & source);

/** Throws unless the name suits what PointFile::Rewrite gives for the input. */
void
RequireSamePointFormat(const std::filesystem::path & input, const std::filesystem::path & output);

/** From that space to LPS, or back. */
inline Coordinates
FlipIfRas(const Coordinates & point, PointSpace space)
{
  // A subtraction, because a minus sign would make -0.
  return space == PointSpace::Ras ? Coordinates{ 0 - point[0], 0 - point[1], point[2] } : point;
}

/** With more digits than any measurement has, but without those of round-off. */
std::string
FormatCoordinate(double value);
} // namespace itk::ocl::io

#endif
