// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Points.h"

#include "elastix/files/AffineMap.h"
#include "elastix/files/TextFile.h"
#include "elastix/files/VtkPoints.h"
#include "elastix/files/Words.h"
#include "io/ItkImages.h"
#include "io/Messages.h"
#include "io/OutsidePoints.h"

#include "itkOclPointMapping.h"

#include <algorithm>

namespace itk::ocl::apps
{
using namespace io;

namespace
{
namespace fs = std::filesystem;

/** `pixel` is the size of the smallest pixel, which gives a residual its meaning. */
void
ReportResiduals(const std::vector<double> & residuals, double pixel, Log & log)
{
  const double largest = residuals.empty() ? 0 : *std::max_element(residuals.begin(), residuals.end());
  log.Inform("The largest residual of the inverse points is " + std::to_string(largest) + '.');
  const auto misses = std::count_if(residuals.begin(), residuals.end(), [&](double r) { return !(r <= 1e-3 * pixel); });
  if (misses != 0)
  {
    log.Warn("no exact inverse was found for " + std::to_string(misses) + " of " + std::to_string(residuals.size()) +
             " points; see the Residual column of inversepoints.txt");
  }
}

/** Serves the flags about points, for a chain of one dimension. */
template <unsigned int VDimension>
class PointTasks
{
public:
  using Mapping = OclPointMapping<VDimension>;
  using GridType = ImageBase<VDimension>;
  using PointType = typename Mapping::PointType;

  PointTasks(const OclTransformChain & chain, const AnyGrid & moving, const std::string & space)
    : m_Chain(chain)
    , m_Fixed(chain.GetOutputGrid<VDimension>())
    , m_Moving(moving.empty() ? nullptr : ImageOnGrid<GridType>(moving))
    , m_Space(space.empty()                      ? elx::MeshSpace::Unknown
              : space == "ras" || space == "RAS" ? elx::MeshSpace::Ras
                                                 : elx::MeshSpace::Lps)
  {
    for (const auto & grid : { m_Fixed, m_Moving })
    {
      if (grid && !chain.UsesDirectionCosines())
      {
        grid->SetDirection(GridType::New()->GetDirection());
      }
    }
  }

  std::string
  MoveMesh(const fs::path & file) const
  {
    if constexpr (VDimension > 3)
    {
      return Mapping::MoveMesh(file, *GetTransform());
    }
    else
    {
      const std::string bytes = elx::ReadVtkFile(file);
      const bool        isRas = elx::FindMeshSpace(bytes, m_Space, file) == elx::MeshSpace::Ras;
      const Affine      toFile = isRas ? elx::FlipBetweenRasAndLps() : Affine::Identity();
      GivenPoints       given{ file, true, isRas ? PointReading::Ras : PointReading::Lps, {} };
      const auto        move = [&](elx::VtkPoint & point) {
        given.Numbers.push_back(toFile({ point[0], point[1], point[2] }));
        const auto moved = m_Chain.GetTransform<VDimension>()->TransformPoint(PointType(point.data()));
        std::copy(moved.begin(), moved.end(), point.begin());
      };
      std::string moved = elx::MoveVtkPoints(bytes, move, file, m_Space);
      WarnOfOutsidePoints(given, { "the fixed image", GridOf(*m_Fixed), VDimension });
      return moved;
    }
  }

  std::string
  ListForward(const fs::path & file) const
  {
    const auto points = OclPointFile::Read(file, VDimension);
    WarnOfOutsidePoints(Describe(points, file), { "the fixed image", GridOf(*m_Fixed), VDimension });
    return Mapping::ListForward(points, *GetTransform(), *InSpace(*m_Fixed), m_Moving ? InSpace(*m_Moving) : nullptr);
  }

  std::string
  ListInverse(const fs::path & file, Log & log) const
  {
    const auto points = OclPointFile::Read(file, VDimension);
    if (points.AreIndices && !m_Moving)
    {
      throw OclFileError(file, 0, "these are indices of the moving image; give that image with -in");
    }
    const GridType & moving = m_Moving ? *m_Moving : *m_Fixed;
    auto             listing = Mapping::ListInverse(points, *GetTransform(), *InSpace(*m_Fixed), *InSpace(moving));
    const auto       invert = [this](Coordinates point) {
      const auto found = Mapping::Invert(*m_Chain.GetTransform<VDimension>(), PointType(point.data())).Position;
      std::copy(found.begin(), found.end(), point.begin());
      return point;
    };
    WarnOfOutsidePoints(
      Describe(points, file),
      m_Moving ? PointDomain{ "the moving image", GridOf(moving), VDimension }
               : PointDomain{ "the place to which the fixed image maps", GridOf(*m_Fixed), VDimension, invert });
    ReportResiduals(listing.Residuals, *std::min_element(moving.GetSpacing().begin(), moving.GetSpacing().end()), log);
    return std::move(listing.Text);
  }

private:
  GivenPoints
  Describe(const OclPointFile & points, const fs::path & file) const
  {
    return DescribePoints(points, file, m_Space == elx::MeshSpace::Ras ? PointReading::Ras : PointReading::Lps);
  }

  /** The chain's transform, between points in the user's space. */
  typename Mapping::TransformType::Pointer
  GetTransform() const
  {
    if (m_Space != elx::MeshSpace::Ras)
    {
      return m_Chain.GetTransform<VDimension>();
    }
    const auto flip = elx::MakeAffineTransform(elx::FlipBetweenRasAndLps(), VDimension);
    return &dynamic_cast<typename Mapping::TransformType &>(
      *OclComposeTransforms({ flip, m_Chain.GetAnyTransform(), flip }));
  }

  /** The grid, placed in the user's space. */
  typename GridType::Pointer
  InSpace(const GridType & grid) const
  {
    auto origin = grid.GetOrigin();
    auto direction = grid.GetDirection();
    for (unsigned int row = 0; row < 2 && m_Space == elx::MeshSpace::Ras; ++row)
    {
      origin[row] = -origin[row];
      direction.GetVnlMatrix().scale_row(row, -1);
    }
    auto placed = GridType::New();
    placed->CopyInformation(&grid);
    placed->SetOrigin(origin);
    placed->SetDirection(direction);
    return placed;
  }

  const OclTransformChain &  m_Chain;
  typename GridType::Pointer m_Fixed;
  typename GridType::Pointer m_Moving; ///< Null without -in.
  elx::MeshSpace             m_Space;
};

template <unsigned int VDimension>
PointOutputs
Map(const Flags & flags, const OclTransformChain & chain, const AnyGrid & moving, Log & log)
{
  const PointTasks<VDimension> tasks(chain, moving, flags.Get("-space"));
  PointOutputs                 outputs;
  const fs::path               forward = flags.Get("-def");
  const auto failure = [](const fs::path & file) { return "cannot map the points of " + Quote(file); };
  if (elx::ExtensionOf(forward) == ".vtk")
  {
    outputs["outputpoints.vtk"] = NameInMemoryError(failure(forward), [&] { return tasks.MoveMesh(forward); });
  }
  else if (!forward.empty() && forward != "all")
  {
    outputs["outputpoints.txt"] = NameInMemoryError(failure(forward), [&] { return tasks.ListForward(forward); });
  }
  if (flags.Has("-definv"))
  {
    const fs::path inverse = flags.Get("-definv");
    outputs["inversepoints.txt"] = NameInMemoryError(failure(inverse), [&] { return tasks.ListInverse(inverse, log); });
  }
  if (outputs.empty() && flags.Has("-space"))
  {
    log.Warn("-space has no effect without a file of points; fields and Jacobians are in LPS");
  }
  return outputs;
}
} // namespace

PointOutputs
MapPoints(const Flags & flags, const OclTransformChain & chain, const AnyGrid & moving, Log & log)
{
  if (chain.IsSeries() && elx::ToLower(flags.Get("-space")) == "ras")
  {
    throw std::runtime_error(
      "the points of a series must be in LPS; change the signs of x and y, and leave -space out");
  }
  const std::array byDimension{ Map<2>, Map<3>, Map<4> };
  return byDimension.at(chain.GetDimension() - 2)(flags, chain, moving, log);
}
} // namespace itk::ocl::apps
