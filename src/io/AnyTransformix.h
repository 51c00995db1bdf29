// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_AnyTransformix_h
#define src_io_AnyTransformix_h

#include "io/Box.h"
#include "itkOclTransformChain.h"

#include <optional>
#include <variant>

namespace itk
{
class ProcessObject;
template <unsigned int VDimension>
class OclTransformix;
} // namespace itk

namespace itk::ocl::io
{
class SeriesTransformix;

enum class TransformQuantity : std::uint8_t
{
  Displacement,
  JacobianDeterminant,
  JacobianMatrix ///< Row by row, one row for each output coordinate.
};

PixelFormat
FormatOf(TransformQuantity quantity, unsigned int dimension);

/** Throws for what AnyTransformix::Sample() cannot give. */
void
RequireSampleable(TransformQuantity quantity, bool isSeries);

/** OclTransformix for images whose dimension and pixel type are known only at run time. Grids must have the transform's
 * dimension. */
class AnyTransformix
{
public:
  using FilterCallback = std::function<void(ProcessObject &)>;

  explicit AnyTransformix(const OclTransformChain & chain)
    : AnyTransformix(chain, chain.GetMaps().back())
  {}
  AnyTransformix(const OclTransformChain & chain, const OclParameterMap & settings);
  AnyTransformix(const OclAnyTransform & transform, const AnyGrid & output, const OclParameterMap & settings = {});

  /** Its axes have size 0 if the chain gives no Size. */
  AnyGrid
  GetOutputGrid() const;

  OclAnyTransform::Pointer
  GetPhysicalTransform(const AnyGrid & moving) const;

  /** As in elastix, an integer result is truncated. Labels stay exact. `moving` may have further axes of one pixel, and
   * may be a series. If `hasNonFinite`, such values are kept from spreading. MovingImage adds the checks. */
  AnyImage
  ResampleImage(const AnyImage &       moving,
                ScalarType             resultType,
                const FilterCallback & callback = {},
                bool                   hasNonFinite = false) const;

  /** The quantity at each pixel of the output grid. */
  AnyImage
  Sample(TransformQuantity quantity, const FilterCallback & callback = {}) const;

  /** One whose output is that box of this one's. Not for a series. */
  AnyTransformix
  Crop(const Box & output) const;

  /** The box of a moving image on that grid from which a box of the output is made. It has the same frames. */
  Box
  FindMovingBox(const AnyGrid & moving, const Box & output) const;

  /** Has ResampleImage() take its argument for that box of an image on the grid. */
  void
  SetMovingPart(const AnyGrid & moving, const Box & box)
  {
    m_MovingPart = { moving, box };
  }

private:
  std::optional<std::pair<AnyGrid, Box>> m_MovingPart;

  std::variant<std::shared_ptr<const OclTransformix<2>>, std::shared_ptr<const OclTransformix<3>>> m_Transformix;

  /** Takes the place of that. */
  std::shared_ptr<const SeriesTransformix> m_Series;
};
} // namespace itk::ocl::io

#endif
