// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "resampling/DirectionCosines.h"

#include "common/ItkImages.h"
#include "resampling/Geometry.h"

namespace itk::ocl::apps
{
namespace
{
template <unsigned int VDimension>
Grid
OutputGrid(const OclTransformChain & chain, bool keepsDirection)
{
  const auto image = chain.GetOutputGrid<VDimension>();
  if (!keepsDirection)
  {
    image->SetDirection(ImageBase<VDimension>::New()->GetDirection());
  }
  return GridOf(*image);
}

template <unsigned int VDimension>
OclAnyTransform::Pointer
AboutOrigin(const ImageBase<VDimension> & image, const Matrix<double, VDimension, VDimension> & matrix)
{
  std::vector<double> parameters(matrix.GetVnlMatrix().begin(), matrix.GetVnlMatrix().end());
  parameters.resize(parameters.size() + VDimension);
  return OclMakeTransform(VDimension == 2 ? "AffineTransform_double_2_2" : "AffineTransform_double_3_3",
                          { image.GetOrigin().begin(), image.GetOrigin().end() },
                          parameters);
}

template <unsigned int VDimension>
OclAnyTransform::Pointer
BetweenTurns(const OclTransformChain & chain, const Grid & movingGrid)
{
  const auto fixed = chain.GetOutputGrid<VDimension>();
  const auto moving = ImageOnGrid<ImageBase<VDimension>>(movingGrid);
  return OclComposeTransforms({ AboutOrigin(*fixed, fixed->GetInverseDirection()),
                                chain.GetAnyTransform(),
                                AboutOrigin(*moving, moving->GetDirection()) });
}
} // namespace

Grid
OutputGridOf(const OclTransformChain & chain)
{
  return (chain.GetDimension() == 2 ? OutputGrid<2> : OutputGrid<3>)(chain, true);
}

Grid
WorkingOutputGridOf(const OclTransformChain & chain)
{
  return (chain.GetDimension() == 2 ? OutputGrid<2> : OutputGrid<3>)(chain, chain.UsesDirectionCosines());
}

Grid
WorkingGridOf(const OclTransformChain & chain, Grid moving)
{
  for (std::size_t axis = 0; axis < moving.size() && !chain.UsesDirectionCosines(); ++axis)
  {
    moving[axis].Direction.assign(moving.size(), 0);
    moving[axis].Direction[axis] = 1;
  }
  return moving;
}

OclAnyTransform::Pointer
InTrueSpace(const OclTransformChain & chain, const Grid & moving)
{
  if (chain.UsesDirectionCosines())
  {
    return chain.GetAnyTransform();
  }
  return (chain.GetDimension() == 2 ? BetweenTurns<2> : BetweenTurns<3>)(chain, moving);
}
} // namespace itk::ocl::apps
