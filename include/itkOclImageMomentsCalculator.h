// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclImageMomentsCalculator_h
#define itkOclImageMomentsCalculator_h

#include "detail/itkOclDispatcher.h"
#include "detail/itkOclStatisticsOps.h"

#include "itkImageMomentsCalculator.h"

#include <optional>

namespace itk
{
/** \class OclImageMomentsCalculator
 * \brief ImageMomentsCalculator on an OpenCL device: the mass, centre of gravity and principal axes of an image.
 *
 * It sums over the image's requested region, exactly, so the results do not depend on the memory budget or the device.
 * An image that is on the device stays there. A spatial object as the mask has no device form; mask the image with
 * OclMaskImageFilter instead.
 *
 * It has the stock class's methods but does not derive from it, because that class lets no subclass set its results.
 *
 * \ingroup OclImaging
 */
template <typename TImage>
class ITK_TEMPLATE_EXPORT OclImageMomentsCalculator : public Object
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclImageMomentsCalculator);

  using Self = OclImageMomentsCalculator;
  using Superclass = Object;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclImageMomentsCalculator, Object);

  static constexpr unsigned int ImageDimension = TImage::ImageDimension;

  using ImageType = TImage;
  using ScalarType = double;
  using VectorType = Vector<ScalarType, ImageDimension>;
  using MatrixType = Matrix<ScalarType, ImageDimension, ImageDimension>;
  using SpatialObjectType = SpatialObject<ImageDimension>;
  using AffineTransformType = AffineTransform<double, ImageDimension>;
  using AffineTransformPointer = typename AffineTransformType::Pointer;

  void
  SetImage(const ImageType * image)
  {
    this->SetInput(m_Image, image);
  }
  itkGetConstObjectMacro(Image, ImageType);

  void
  SetSpatialObjectMask(const SpatialObjectType * mask)
  {
    this->SetInput(m_SpatialObjectMask, mask);
  }
  itkGetConstObjectMacro(SpatialObjectMask, SpatialObjectType);

  /** Does not update the image. Throws if the pixels add up to zero. */
  void
  Compute();

  /** Where the last Compute() that succeeded ran. */
  itkGetConstMacro(LastExecutionSite, OclExecutionSite);

  /** The sum of the pixels. */
  ScalarType
  GetTotalMass() const
  {
    return this->GetResults().mass;
  }

  /** The centre of gravity as a continuous index. */
  VectorType
  GetFirstMoments() const
  {
    return this->GetResults().first;
  }

  /** The central moments in units of indices. */
  MatrixType
  GetSecondMoments() const
  {
    return this->GetResults().second;
  }

  VectorType
  GetCenterOfGravity() const
  {
    return this->GetResults().centre;
  }

  /** In physical units. */
  MatrixType
  GetCentralMoments() const
  {
    return this->GetResults().central;
  }

  /** From the least to the greatest. */
  VectorType
  GetPrincipalMoments() const
  {
    return this->GetResults().principalMoments;
  }

  /** A rotation whose rows are the axes. */
  MatrixType
  GetPrincipalAxes() const
  {
    return this->GetResults().principalAxes;
  }

  AffineTransformPointer
  GetPrincipalAxesToPhysicalAxesTransform() const;

  AffineTransformPointer
  GetPhysicalAxesToPrincipalAxesTransform() const;

protected:
  OclImageMomentsCalculator() = default;
  ~OclImageMomentsCalculator() override = default;

  void
  PrintSelf(std::ostream & os, Indent indent) const override;

private:
  struct Results
  {
    ScalarType mass{};
    VectorType first{};
    MatrixType second{};
    VectorType centre{};
    MatrixType central{};
    VectorType principalMoments{};
    MatrixType principalAxes{};
  };

  template <typename TObject>
  void
  SetInput(SmartPointer<const TObject> & member, const TObject * object)
  {
    if (member != object)
    {
      member = object;
      m_Results.reset();
      this->Modified();
    }
  }

  const Results &
  GetResults() const;

  Results
  ComputeOnDevice(ocl::Execution & execution) const;

  Results
  ComputeOnHost() const;

  SmartPointer<const ImageType>         m_Image;
  SmartPointer<const SpatialObjectType> m_SpatialObjectMask;
  std::optional<Results>                m_Results;
  OclExecutionSite                      m_LastExecutionSite{ OclExecutionSite::None };
};
} // namespace itk

#ifndef ITK_MANUAL_INSTANTIATION
#  include "itkOclImageMomentsCalculator.hxx"
#endif

#endif
