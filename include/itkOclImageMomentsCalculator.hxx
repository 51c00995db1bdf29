// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclImageMomentsCalculator_hxx
#define itkOclImageMomentsCalculator_hxx

#include "itkOclImageMomentsCalculator.h"

#include "vnl/algo/vnl_determinant.h"

// The two solvers give the axes different signs, so this must be the stock calculator's.
#if __has_include("itkBridgeSymmetricEigenDecomposition.h")
#  include "itkBridgeSymmetricEigenDecomposition.h"
namespace itk::ocl
{
using SymmetricEigensystem = bridge::SymmetricEigenDecomposition<double>;
}
#else
#  include "vnl/algo/vnl_symmetric_eigensystem.h"
namespace itk::ocl
{
using SymmetricEigensystem = vnl_symmetric_eigensystem<double>;
}
#endif

namespace itk
{
template <typename TImage>
void
OclImageMomentsCalculator<TImage>::Compute()
{
  m_Results.reset();
  if (m_Image)
  {
    m_LastExecutionSite = ocl::Dispatch(
      *this,
      [this](ocl::Execution & execution) { m_Results = this->ComputeOnDevice(execution); },
      [this] { m_Results = this->ComputeOnHost(); });
  }
}

template <typename TImage>
auto
OclImageMomentsCalculator<TImage>::ComputeOnDevice(ocl::Execution & execution) const -> Results
{
  if (m_SpatialObjectMask)
  {
    execution.Refuse(
      "a spatial object as the mask has no device form. Mask the image with OclMaskImageFilter instead.");
  }
  const ocl::Moments moments =
    ocl::ComputeMoments(execution, execution.SourceOf(m_Image.GetPointer()), ocl::MomentOrder::Second);
  if (moments.mass == 0)
  {
    itkExceptionMacro("The total mass of the image is zero, so it has no centre of gravity.");
  }

  Results    results{ moments.mass };
  MatrixType indexToPoint;
  for (unsigned int row = 0; row < ocl::DeviceAxes(ImageDimension); ++row)
  {
    results.first[row] = moments.centre[row];
    for (unsigned int column = 0; column < ocl::DeviceAxes(ImageDimension); ++column)
    {
      results.second(row, column) = moments.central[row][column];
      indexToPoint(row, column) = m_Image->GetDirection()(row, column) * m_Image->GetSpacing()[column];
    }
  }
  results.centre = m_Image->GetOrigin().GetVectorFromOrigin() + indexToPoint * results.first;
  results.central = indexToPoint * results.second * MatrixType(indexToPoint.GetTranspose());

  const ocl::SymmetricEigensystem eigen(results.central.GetVnlMatrix().as_matrix());
  vnl_matrix<double>              axes = eigen.V.transpose();
  axes.scale_row(ImageDimension - 1, vnl_determinant(axes) < 0 ? -1 : 1);
  results.principalAxes = axes;
  for (unsigned int axis = 0; axis < ImageDimension; ++axis)
  {
    results.principalMoments[axis] = eigen.D(axis) * results.mass;
  }
  return results;
}

template <typename TImage>
auto
OclImageMomentsCalculator<TImage>::ComputeOnHost() const -> Results
{
  ocl::MoveToHost(m_Image);
  const auto stock = ImageMomentsCalculator<TImage>::New();
  stock->SetImage(m_Image);
  stock->SetSpatialObjectMask(m_SpatialObjectMask);
  stock->Compute();
  return { stock->GetTotalMass(),       stock->GetFirstMoments(),   stock->GetSecondMoments(),
           stock->GetCenterOfGravity(), stock->GetCentralMoments(), stock->GetPrincipalMoments(),
           stock->GetPrincipalAxes() };
}

template <typename TImage>
auto
OclImageMomentsCalculator<TImage>::GetResults() const -> const Results &
{
  if (!m_Results)
  {
    itkExceptionMacro("The moments have not been computed. Set an image, and call Compute() first.");
  }
  return *m_Results;
}

template <typename TImage>
auto
OclImageMomentsCalculator<TImage>::GetPrincipalAxesToPhysicalAxesTransform() const -> AffineTransformPointer
{
  auto transform = AffineTransformType::New();
  transform->SetMatrix(MatrixType(this->GetPrincipalAxes().GetTranspose()));
  transform->SetOffset(this->GetCenterOfGravity());
  return transform;
}

template <typename TImage>
auto
OclImageMomentsCalculator<TImage>::GetPhysicalAxesToPrincipalAxesTransform() const -> AffineTransformPointer
{
  auto inverse = AffineTransformType::New();
  this->GetPrincipalAxesToPhysicalAxesTransform()->GetInverse(inverse);
  return inverse;
}

template <typename TImage>
void
OclImageMomentsCalculator<TImage>::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  os << indent << "Image: " << m_Image.GetPointer() << std::endl;
  os << indent << "LastExecutionSite: " << m_LastExecutionSite << std::endl;
  if (m_Results)
  {
    os << indent << "TotalMass: " << m_Results->mass << std::endl;
    os << indent << "CenterOfGravity: " << m_Results->centre << std::endl;
    os << indent << "PrincipalMoments: " << m_Results->principalMoments << std::endl;
  }
}
} // namespace itk

#endif
