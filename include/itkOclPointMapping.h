// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclPointMapping_h
#define itkOclPointMapping_h

#include "itkImageBase.h"
#include "itkOclPointFile.h"
#include "itkTransform.h"

namespace itk
{
/** \class OclPointMapping
 * \brief Maps points through a transform either way, in double on the host, and lists them as transformix does.
 *
 * Available for 2 to 4 dimensions. An OclSeriesTransform is inverted within the frame of each point.
 *
 * \ingroup OclImaging
 */
template <unsigned int VDimension>
class OclImagingElastix_EXPORT OclPointMapping
{
public:
  using TransformType = Transform<double, VDimension, VDimension>;
  using GridType = ImageBase<VDimension>;
  using PointType = Point<double, VDimension>;

  struct Preimage
  {
    PointType Position;
    double    Residual{}; ///< The distance from where the transform takes Position to where it should.
  };

  struct InverseListing
  {
    std::string         Text;
    std::vector<double> Residuals;
  };

  /** Searches for a point that the transform takes to `target`. There may be several, or none: check the residual. */
  static Preimage
  Invert(const TransformType & transform, const PointType & target);

  /** The contents of outputpoints.txt. The last column is there only if `moving` is not null. */
  static std::string
  ListForward(const OclPointFile &  points,
              const TransformType & transform,
              const GridType &      fixed,
              const GridType *      moving);

  /** The same columns for points of the moving image, with the residual as the last. */
  static InverseListing
  ListInverse(const OclPointFile &  points,
              const TransformType & transform,
              const GridType &      fixed,
              const GridType &      moving);

  /** The contents of outputpoints.vtk: a legacy VTK file with its points moved. In 2D, z stays as it is. A mesh
   * that says SPACE=RAS, as those of Slicer may, moves as it would in LPS, and stays in RAS. */
  static std::string
  MoveMesh(const std::filesystem::path & file, const TransformType & transform);
};

extern template class OclPointMapping<2>;
extern template class OclPointMapping<3>;
extern template class OclPointMapping<4>;
} // namespace itk

#endif
