// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclRegistrationMethod_h
#define itkOclRegistrationMethod_h

#include "detail/itkOclRegistrar.h"
#include "itkOclDefaultParameterMap.h"

#include "itkCompositeTransform.h"
#include "itkImageSource.h"

namespace itk
{
/** \class OclRegistrationMethod
 * \brief Registers a moving image to a fixed one on an OpenCL device, as elastix's parameter maps describe.
 *
 * Each map is a stage, which starts from the result of the one before. Without maps, the stages are the defaults for
 * translation, affine and B-spline. The output is the moving image on the fixed image's grid.
 *
 * \code
 * auto registration = itk::OclRegistrationMethod<ImageType, ImageType>::New();
 * registration->SetFixedImage(fixed);
 * registration->SetMovingImage(moving);
 * registration->SetParameterMaps({ itk::OclDefaultParameterMap("rigid"), itk::OclParameterMap::Read("bspline.txt") });
 * registration->Update();
 * \endcode
 *
 * A MultiResolutionIterationEvent starts each level, and an IterationEvent follows each iteration; GetStatus() tells of
 * both. The device runs up to 250 iterations ahead of these events, and of an abort. There is no fall-back to the CPU.
 *
 * A 4D image is a series, and so is a 3D one if a map has a groupwise component. Its last axis is time, and the
 * transform holds one OclSeriesTransform.
 *
 * Images and masks that are OclImages on the device are read there, and an output that is an OclImage may stay there.
 * The registration shares the device's memory budget with filters and with other registrations.
 *
 * Link to OclImaging::Elastix.
 *
 * \ingroup OclImaging
 */
template <typename TFixedImage, typename TMovingImage>
class ITK_TEMPLATE_EXPORT OclRegistrationMethod : public ImageSource<TMovingImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclRegistrationMethod);

  using Self = OclRegistrationMethod;
  using Superclass = ImageSource<TMovingImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclRegistrationMethod, ImageSource);

  static constexpr unsigned int ImageDimension = TFixedImage::ImageDimension;
  static_assert(ImageDimension == TMovingImage::ImageDimension && ImageDimension >= 2 && ImageDimension <= 4,
                "The images must be both 2D, both 3D, or both series of volumes.");
  static_assert(std::is_arithmetic_v<typename TFixedImage::PixelType> &&
                  std::is_arithmetic_v<typename TMovingImage::PixelType>,
                "The pixels must be scalars.");

  using FixedImageType = TFixedImage;
  using MovingImageType = TMovingImage;
  using MaskImageType = Image<unsigned char, ImageDimension>;
  using RigidityImageType = Image<float, ImageDimension>;
  using PointListType = std::vector<Point<double, ImageDimension>>;
  using InitialTransformType = Transform<double, ImageDimension, ImageDimension>;
  using OutputTransformType = CompositeTransform<double, ImageDimension>;
  using ParameterMapListType = std::vector<OclParameterMap>;

  /** As in elastix, metric n takes image n, or else the first, and mask n, or else none. But if a side has one image
   * and one mask, that mask serves every metric. A mask may have any grid. */
  void
  SetFixedImage(const FixedImageType * image, unsigned int number = 0)
  {
    this->SetNumberedInput("FixedImage", number, image);
  }
  void
  SetMovingImage(const MovingImageType * image, unsigned int number = 0)
  {
    this->SetNumberedInput("MovingImage", number, image);
  }
  void
  SetFixedMask(const MaskImageType * mask, unsigned int number = 0)
  {
    this->SetNumberedInput("FixedMask", number, mask);
  }
  void
  SetMovingMask(const MaskImageType * mask, unsigned int number = 0)
  {
    this->SetNumberedInput("MovingMask", number, mask);
  }

  /** Null if there is none of that number. */
  const FixedImageType *
  GetFixedImage(unsigned int number = 0) const
  {
    return this->template GetNumberedInput<FixedImageType>("FixedImage", number);
  }
  const MovingImageType *
  GetMovingImage(unsigned int number = 0) const
  {
    return this->template GetNumberedInput<MovingImageType>("MovingImage", number);
  }
  const MaskImageType *
  GetFixedMask(unsigned int number = 0) const
  {
    return this->template GetNumberedInput<MaskImageType>("FixedMask", number);
  }
  const MaskImageType *
  GetMovingMask(unsigned int number = 0) const
  {
    return this->template GetNumberedInput<MaskImageType>("MovingMask", number);
  }

  /** For a rigidity penalty whose FixedRigidityImageName or MovingRigidityImageName is this name. The class reads no
   * file. */
  void
  SetRigidityImage(const std::string & name, const RigidityImageType * image)
  {
    this->ProcessObject::SetInput(RigidityRole + name, const_cast<RigidityImageType *>(image));
  }

  const RigidityImageType *
  GetRigidityImage(const std::string & name) const
  {
    return static_cast<const RigidityImageType *>(this->ProcessObject::GetInput(RigidityRole + name));
  }

  /** Physical points, for CorrespondingPointsEuclideanDistanceMetric. */
  void
  SetCorrespondingPoints(const PointListType & fixedPoints, const PointListType & movingPoints);
  /** The fixed points, and the moving ones. */
  std::pair<PointListType, PointListType>
  GetCorrespondingPoints() const;

  /** Linear transforms, B-splines and displacement fields, alone or in a composite. */
  itkSetConstObjectMacro(InitialTransform, InitialTransformType);
  itkGetConstObjectMacro(InitialTransform, InitialTransformType);

  /** An earlier elastix result, in place of an initial transform. */
  void
  SetInitialTransformChain(const std::optional<OclTransformChain> & chain)
  {
    m_Request.initialChain = chain;
    this->Modified();
  }
  const std::optional<OclTransformChain> &
  GetInitialTransformChain() const
  {
    return m_Request.initialChain;
  }

  void
  SetParameterMaps(const ParameterMapListType & maps)
  {
    m_Request.maps = maps;
    this->Modified();
  }
  const ParameterMapListType &
  GetParameterMaps() const
  {
    return m_Request.maps;
  }

  /** From points of the fixed image to points of the moving image, the initial transform included, and not copied. */
  itkGetModifiableObjectMacro(Transform, OutputTransformType);

  /** The same for OclTransformChain: the maps of the initial transform, and then one for each stage.
   * Throws after SetInitialTransform() with a transform that is not linear, which elastix's maps cannot hold. */
  const ParameterMapListType &
  GetTransformParameterMaps() const;

  itkGetConstReferenceMacro(Status, ocl::RegistrationStatus);

  ModifiedTimeType
  GetMTime() const override
  {
    return std::max(Superclass::GetMTime(), m_InitialTransform ? m_InitialTransform->GetMTime() : 0);
  }

  void
  UpdateOutputData(DataObject * output) override;

protected:
  OclRegistrationMethod();
  ~OclRegistrationMethod() override = default;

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
  static constexpr const char * RigidityRole = "RigidityImage ";

  void
  SetNumberedInput(const std::string & role, unsigned int number, const DataObject * input)
  {
    this->ProcessObject::SetInput(role + std::to_string(number), const_cast<DataObject *>(input));
  }

  template <typename TImage>
  const TImage *
  GetNumberedInput(const std::string & role, std::size_t number) const
  {
    return static_cast<const TImage *>(this->ProcessObject::GetInput(role + std::to_string(number)));
  }

  void
  Report(const ocl::Registrar & registrar, ocl::Registrar::Event event);

  void
  Resample(const OclParameterMap & lastMap);

  ocl::RegistrationRequest                    m_Request;
  typename InitialTransformType::ConstPointer m_InitialTransform;
  typename OutputTransformType::Pointer       m_Transform;
  ParameterMapListType                        m_TransformParameterMaps;
  ocl::RegistrationStatus                     m_Status;
  bool                                        m_OutputStaysOnDevice{};
};
} // namespace itk

#ifndef ITK_MANUAL_INSTANTIATION
#  include "itkOclRegistrationMethod.hxx"
#endif

#endif
