// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclDenseRegistrationMethod_h
#define itkOclDenseRegistrationMethod_h

#include "detail/itkOclDenseRegistration.h"
#include "itkOclImage.h"

#include "itkAffineTransform.h"
#include "itkDisplacementFieldTransform.h"
#include "itkImageSource.h"

namespace itk
{
/** \class OclDenseRegistrationMethod
 * \brief Finds a diffeomorphism between two images, and its inverse, on an OpenCL device.
 *
 * It searches for a start among all orientations, fits a rigid and an affine transform, and then deforms each voxel.
 * The output is the moving image on the fixed image's grid, filled outside with its own background.
 *
 * \code
 * auto registration = itk::OclDenseRegistrationMethod<ImageType>::New();
 * registration->SetFixedImage(fixed);
 * registration->SetMovingImage(moving);
 * registration->Update();
 * auto point = registration->GetTransform()->TransformPoint(fixedPoint);
 * \endcode
 *
 * Each component of a pixel is a channel. A MultiResolutionIterationEvent starts each level, and an IterationEvent
 * follows each iteration as it is queued; GetStatus() tells of both. The same inputs give the same bytes on each run on
 * one device with one budget. There is no fall-back to the CPU.
 *
 * Inputs that are on the device are read there. The fields stay there until something needs them on the host, and so
 * may an output that is an OclImage. A registration that exceeds the budget keeps all of them on the host instead, and
 * works in overlapping tiles.
 *
 * \ingroup OclImaging
 */
template <typename TFixedImage, typename TMovingImage = TFixedImage>
class ITK_TEMPLATE_EXPORT OclDenseRegistrationMethod : public ImageSource<TMovingImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclDenseRegistrationMethod);

  using Self = OclDenseRegistrationMethod;
  using Superclass = ImageSource<TMovingImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclDenseRegistrationMethod, ImageSource);

  static constexpr unsigned int ImageDimension = TFixedImage::ImageDimension;
  static_assert(ImageDimension == TMovingImage::ImageDimension && (ImageDimension == 2 || ImageDimension == 3),
                "The images must be both 2D or both 3D.");

  using FixedImageType = TFixedImage;
  using MovingImageType = TMovingImage;
  using MaskImageType = Image<unsigned char, ImageDimension>;
  using PointListType = std::vector<Point<double, ImageDimension>>;
  using InitialTransformType = Transform<double, ImageDimension, ImageDimension>;
  using AffineTransformType = AffineTransform<double, ImageDimension>;
  using FieldTransformType = DisplacementFieldTransform<float, ImageDimension>;
  using FieldType = OclImage<Vector<float, ImageDimension>, ImageDimension>;

  /** The images of one side share a grid, and add their channels in the order of their numbers. */
  void
  SetFixedImage(const FixedImageType * image, unsigned int number = 0)
  {
    this->ProcessObject::SetInput("FixedImage" + std::to_string(number), const_cast<FixedImageType *>(image));
  }

  void
  SetMovingImage(const MovingImageType * image, unsigned int number = 0)
  {
    this->ProcessObject::SetInput("MovingImage" + std::to_string(number), const_cast<MovingImageType *>(image));
  }

  /** Null if there is none of that number. */
  const FixedImageType *
  GetFixedImage(unsigned int number = 0) const
  {
    return static_cast<const FixedImageType *>(this->ProcessObject::GetInput("FixedImage" + std::to_string(number)));
  }

  const MovingImageType *
  GetMovingImage(unsigned int number = 0) const
  {
    return static_cast<const MovingImageType *>(this->ProcessObject::GetInput("MovingImage" + std::to_string(number)));
  }

  /** The images are compared only where the masks are not 0. A mask may have any grid. */
  itkSetInputMacro(FixedMask, MaskImageType);
  itkGetInputMacro(FixedMask, MaskImageType);
  itkSetInputMacro(MovingMask, MaskImageType);
  itkGetInputMacro(MovingMask, MaskImageType);

  /** Physical points that correspond. They steer the search for a start, and every stage. */
  void
  SetLandmarks(const PointListType & fixedPoints, const PointListType & movingPoints)
  {
    m_FixedLandmarks = fixedPoints;
    m_MovingLandmarks = movingPoints;
    this->Modified();
  }
  itkGetConstReferenceMacro(FixedLandmarks, PointListType);
  itkGetConstReferenceMacro(MovingLandmarks, PointListType);

  /** It takes the place of the search for a start. Only the dense model can start from one that is not linear. */
  itkSetConstObjectMacro(InitialTransform, InitialTransformType);
  itkGetConstObjectMacro(InitialTransform, InitialTransformType);

  /** The last stage. The default is Dense. */
  itkSetMacro(Model, OclRegistrationModel);
  itkGetConstMacro(Model, OclRegistrationModel);

  /** What the dense stage compares. The default is LocalCorrelation. */
  itkSetMacro(Metric, OclDenseMetric);
  itkGetConstMacro(Metric, OclDenseMetric);

  /** From 0.1 to 10. Above the default of 1, the deformation is smoother. */
  itkSetMacro(Smoothness, double);
  itkGetConstMacro(Smoothness, double);

  /** From 0.05 to 100. It multiplies the dense stage's iterations. Below 0.5, that stage ends at half the resolution,
   * and needs much less memory. */
  itkSetMacro(Effort, double);
  itkGetConstMacro(Effort, double);

  /** One for each channel. Without any, the channels count alike. */
  void
  SetChannelWeights(const std::vector<double> & weights)
  {
    m_ChannelWeights = weights;
    this->Modified();
  }
  itkGetConstReferenceMacro(ChannelWeights, std::vector<double>);

  /** Displacements on the fixed grid, from fixed points to moving points, with the affine part. */
  itkGetModifiableObjectMacro(ForwardField, FieldType);

  /** The same on the moving grid, back again. */
  itkGetModifiableObjectMacro(InverseField, FieldType);

  /** The transforms of those two fields. Like every result, they are null until an update has succeeded. */
  itkGetModifiableObjectMacro(Transform, FieldTransformType);
  itkGetModifiableObjectMacro(InverseTransform, FieldTransformType);

  /** The result of the linear stages. */
  itkGetModifiableObjectMacro(AffineTransform, AffineTransformType);

  /** Its warnings are also shown as ITK's are. */
  itkGetConstReferenceMacro(Quality, OclRegistrationQuality);

  itkGetConstReferenceMacro(Status, ocl::DenseStatus);

  ModifiedTimeType
  GetMTime() const override
  {
    return std::max(Superclass::GetMTime(), m_InitialTransform ? m_InitialTransform->GetMTime() : 0);
  }

  void
  UpdateOutputData(DataObject * output) override;

protected:
  OclDenseRegistrationMethod();
  ~OclDenseRegistrationMethod() override = default;

  void
  GenerateOutputInformation() override;

  void
  EnlargeOutputRequestedRegion(DataObject * output) override
  {
    output->SetRequestedRegionToLargestPossibleRegion();
  }

  void
  GenerateData() override;

  void
  PrintSelf(std::ostream & os, Indent indent) const override;

private:
  ocl::DenseRequest
  MakeRequest();

  void
  Report(const ocl::DenseStatus & status);

  void
  TakeResult(const ocl::DenseResult & result);

  void
  Resample(const std::vector<double> & background);

  OclRegistrationModel                        m_Model{ OclRegistrationModel::Dense };
  OclDenseMetric                              m_Metric{ OclDenseMetric::LocalCorrelation };
  double                                      m_Smoothness{ 1 };
  double                                      m_Effort{ 1 };
  std::vector<double>                         m_ChannelWeights;
  PointListType                               m_FixedLandmarks;
  PointListType                               m_MovingLandmarks;
  typename InitialTransformType::ConstPointer m_InitialTransform;

  typename FieldType::Pointer           m_ForwardField;
  typename FieldType::Pointer           m_InverseField;
  typename FieldTransformType::Pointer  m_Transform;
  typename FieldTransformType::Pointer  m_InverseTransform;
  typename AffineTransformType::Pointer m_AffineTransform;
  OclRegistrationQuality                m_Quality;
  ocl::DenseStatus                      m_Status;
  bool                                  m_OutputStaysOnDevice{};
};
} // namespace itk

#ifndef ITK_MANUAL_INSTANTIATION
#  include "itkOclDenseRegistrationMethod.hxx"
#endif

#endif
