// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclTransformix_h
#define itkOclTransformix_h

#include "detail/itkOclFinalInterpolation.h"
#include "detail/itkOclSeries.h"
#include "itkOclImage.h"
#include "itkOclPointMapping.h"
#include "itkOclTransformChain.h"

#include "itkProcessObject.h"

#include <functional>

namespace itk
{
/** \class OclTransformix
 * \brief Applies the result of an elastix registration to images and points, as transformix does.
 *
 * \code
 * const itk::OclTransformix<3> transformix(itk::OclTransformChain("TransformParameters.1.txt"));
 * const auto result = transformix.ResampleImage(*moving);
 * \endcode
 *
 * The last map gives the output's grid, the interpolator and the value outside the moving image. If its
 * MovingInternalImagePixelType is an integer type, the moving image and the result lose their fractions. A result has
 * the moving image's pixel type; ResultImagePixelType is for whoever writes it to a file.
 *
 * Images are computed on the OpenCL device, and points on the host. Available for 2 and 3 dimensions, and
 * for a series in 4. A series is resampled frame by frame; for its fields and Jacobians, use the transforms of its
 * frames. Link to OclImaging::Elastix.
 *
 * \ingroup OclImaging
 */
template <unsigned int VDimension>
class ITK_TEMPLATE_EXPORT OclTransformix
{
public:
  using TransformType = Transform<double, VDimension, VDimension>;
  using GridType = ImageBase<VDimension>;
  using DisplacementFieldType = Image<Vector<float, VDimension>, VDimension>;
  using InverseListing = typename OclPointMapping<VDimension>::InverseListing;

  /** Throws OclFileError if the chain has another dimension, or if a key about resampling cannot be used. */
  explicit OclTransformix(const OclTransformChain & chain)
    : OclTransformix(chain, chain.GetMaps().back())
  {}

  /** Takes the keys about resampling from `settings` instead. */
  OclTransformix(const OclTransformChain & chain, const OclParameterMap & settings);

  /** For a transform that has no maps, between the images' physical spaces. Of `settings`, only the keys about
   * resampling count. Only the geometry of `outputGrid` is kept. */
  OclTransformix(const TransformType & transform, const GridType & outputGrid, const OclParameterMap & settings = {});

  /** The fixed image's geometry. It is empty if the last map has no Size. */
  const GridType &
  GetOutputGrid() const
  {
    return *m_OutputGrid;
  }

  /** Makes the output grid that region of itself. The pixels keep their indices, and so their values. */
  void
  CropOutputGrid(const typename GridType::RegionType & region);

  /** The region of a moving image on that grid from which a region of the output is made. After CropOutputGrid(), an
   * image that consists of only this region gives the same result. */
  typename GridType::RegionType
  FindMovingRegion(const GridType & moving, const typename GridType::RegionType & output) const;

  /** Replaces the map's DefaultPixelValue. */
  void
  SetDefaultPixelValue(double value)
  {
    m_Interpolation.defaultValue = value;
  }

  /** Keeps the fractions whatever MovingInternalImagePixelType says. That saves two casts of each image, for a caller
   * whose values are whole numbers and who converts the result to integers anyway. */
  void
  KeepFractions()
  {
    m_Interpolation.internalType = ocl::ScalarType::Float32;
  }

  /** What the map says about resampling. */
  const ocl::FinalInterpolation &
  GetInterpolation() const
  {
    return m_Interpolation;
  }

  /** It is called with each filter that resamples or samples the transform, before the update, to add observers. */
  void
  SetFilterCallback(std::function<void(ProcessObject &)> callback)
  {
    m_FilterCallback = std::move(callback);
  }

  /** The moving image on the output grid. It must be up to date, and may be an OclImage on the device. */
  template <typename TPixel>
  typename Image<TPixel, VDimension>::Pointer
  ResampleImage(const Image<TPixel, VDimension> & moving) const
  {
    return this->Resample(moving, false);
  }

  /** The same, but the result stays on the device. */
  template <typename TPixel>
  typename OclImage<TPixel, VDimension>::Pointer
  ResampleImageOnDevice(const Image<TPixel, VDimension> & moving) const
  {
    return static_cast<OclImage<TPixel, VDimension> *>(this->Resample(moving, true).GetPointer());
  }

  /** transformix's deformationField. An OclImage stays on the device. */
  template <typename TField = DisplacementFieldType>
  typename TField::Pointer
  ComputeDisplacementField() const;

  /** For scalar pixels the determinant of the spatial Jacobian, and for matrices the Jacobian itself. An OclImage stays
   * on the device. */
  template <typename TImage = Image<float, VDimension>>
  typename TImage::Pointer
  ComputeSpatialJacobian() const;

  /** The contents of outputpoints.txt, for points of the fixed image. `moving` adds the column of its indices. */
  std::string
  ListPoints(const OclPointFile & points, const GridType * moving = nullptr) const;

  /** The same for points of the moving image, which are mapped back. Without `moving`, the output grid stands in. */
  InverseListing
  ListInversePoints(const OclPointFile & points, const GridType * moving = nullptr) const;

  /** The contents of outputpoints.vtk, for a legacy VTK file. */
  std::string
  MoveMesh(const std::filesystem::path & file) const;

  /** From physical points of the fixed image to those of this moving image, which is what other software expects. It
   * differs from the chain's own transform where UseDirectionCosines is false. */
  typename TransformType::Pointer
  GetPhysicalTransform(const GridType & moving) const;

private:
  /** The geometry as the transform sees it. */
  typename GridType::Pointer
  ToWorkingGrid(const GridType & physical) const;

  template <typename TPixel>
  typename Image<TPixel, VDimension>::Pointer
  Resample(const Image<TPixel, VDimension> & moving, bool staysOnDevice) const;

  template <typename TPixel>
  typename Image<TPixel, VDimension>::Pointer
  ResampleFrames(const Image<TPixel, VDimension> & moving,
                 const ocl::elx::TransformAtTime & frames,
                 bool                              staysOnDevice) const;

  template <typename TImage>
  auto
  MakeResampler() const;

  template <typename TPixel>
  TPixel
  GetDefaultPixel() const;

  /** Throws if it has no pixel. */
  typename GridType::Pointer
  RequireWorkingOutputGrid() const;

  /** Gives the filter the transform and the output grid, and passes it to the callback. */
  template <typename TFilter>
  void
  Configure(TFilter & filter) const;

  /** Updates the filter, and takes its output out of the pipeline. */
  template <typename TFilter>
  typename TFilter::OutputImageType::Pointer
  TakeOutput(TFilter & filter) const;

  typename TransformType::ConstPointer m_Transform;
  typename GridType::ConstPointer      m_OutputGrid;
  bool                                 m_UsesDirectionCosines;
  ocl::FinalInterpolation              m_Interpolation;
  std::function<void(ProcessObject &)> m_FilterCallback;
};
} // namespace itk

#ifndef ITK_MANUAL_INSTANTIATION
#  include "itkOclTransformix.hxx"
#endif

#endif
