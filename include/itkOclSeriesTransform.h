// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclSeriesTransform_h
#define itkOclSeriesTransform_h

#include "itkTransform.h"

#include <functional>

namespace itk
{
/** \class OclSeriesTransform
 * \brief Moves each frame of a series by a transform of its own. The last axis is time, along which nothing moves.
 *
 * This is the result of a groupwise registration, with one of elastix's stack transforms or with a B-spline over space
 * and time. It has no parameters; those belong to the transforms of its frames.
 *
 * \code
 * const auto third = series->GetFrameTransform(origin[3] + 2 * spacing[3]);
 * \endcode
 *
 * \ingroup OclImaging
 */
template <unsigned int VDimension>
class ITK_TEMPLATE_EXPORT OclSeriesTransform : public Transform<double, VDimension, VDimension>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclSeriesTransform);

  using Self = OclSeriesTransform;
  using Superclass = Transform<double, VDimension, VDimension>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclSeriesTransform, Transform);

  static constexpr unsigned int FrameDimension = VDimension - 1;

  using FrameTransformType = Transform<double, FrameDimension, FrameDimension>;
  using FrameFunction = std::function<typename FrameTransformType::Pointer(double time)>;
  using typename Superclass::FixedParametersType;
  using typename Superclass::InputPointType;
  using typename Superclass::JacobianType;
  using typename Superclass::OutputPointType;
  using typename Superclass::ParametersType;

  /** Many threads may call the function at once. */
  void
  SetFrameFunction(FrameFunction function)
  {
    m_FrameFunction = std::move(function);
    this->Modified();
  }

  /** The time is a physical coordinate along the last axis. */
  typename FrameTransformType::Pointer
  GetFrameTransform(double time) const
  {
    if (!m_FrameFunction)
    {
      itkExceptionMacro("The frames have no transforms. Call SetFrameFunction().");
    }
    return m_FrameFunction(time);
  }

  OutputPointType
  TransformPoint(const InputPointType & point) const override
  {
    const auto      moved = this->GetFrameTransform(point[FrameDimension])->TransformPoint(point.data());
    OutputPointType result = point;
    std::copy(moved.begin(), moved.end(), result.begin());
    return result;
  }

  /** Throws. ITK's writers ask for this name, and would then store nothing. */
  std::string
  GetTransformTypeAsString() const override
  {
    itkExceptionMacro("ITK's transform files cannot hold a transform for each frame. Write elastix's transform files, "
                      "or a file for each of GetFrameTransform().");
  }

  void
  SetParameters(const ParametersType &) override
  {}

  void
  SetFixedParameters(const FixedParametersType &) override
  {}

  void
  ComputeJacobianWithRespectToParameters(const InputPointType &, JacobianType & jacobian) const override
  {
    jacobian.SetSize(VDimension, 0);
  }

protected:
  OclSeriesTransform()
    : Superclass(0)
  {}
  ~OclSeriesTransform() override = default;

  LightObject::Pointer
  InternalClone() const override
  {
    const Pointer clone = Self::New();
    clone->SetFrameFunction(m_FrameFunction);
    return clone.GetPointer();
  }

private:
  FrameFunction m_FrameFunction;
};
} // namespace itk

#endif
