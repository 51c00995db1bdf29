// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclAdditiveTransform_h
#define itkOclAdditiveTransform_h

#include "itkTransform.h"

#include <algorithm>

namespace itk
{
/** \class OclAdditiveTransform
 * \brief Adds the displacements of two transforms: y = first(x) + second(x) - x.
 *
 * This is what elastix calls (HowToCombineTransforms "Add"). Set both transforms before use. As in elastix, the
 * first is held constant: the parameters and the fixed parameters are those of the second.
 *
 * \ingroup OclImaging
 */
template <typename TParametersValueType, unsigned int VDimension>
class ITK_TEMPLATE_EXPORT OclAdditiveTransform : public Transform<TParametersValueType, VDimension, VDimension>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclAdditiveTransform);

  using Self = OclAdditiveTransform;
  using Superclass = Transform<TParametersValueType, VDimension, VDimension>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclAdditiveTransform, Transform);

  using TransformType = Superclass;
  using typename Superclass::FixedParametersType;
  using typename Superclass::InputPointType;
  using typename Superclass::JacobianPositionType;
  using typename Superclass::JacobianType;
  using typename Superclass::NumberOfParametersType;
  using typename Superclass::OutputPointType;
  using typename Superclass::ParametersType;
  using typename Superclass::TransformCategoryEnum;

  itkSetConstObjectMacro(FirstTransform, TransformType);
  itkGetConstObjectMacro(FirstTransform, TransformType);

  itkSetObjectMacro(SecondTransform, TransformType);
  itkGetModifiableObjectMacro(SecondTransform, TransformType);

  OutputPointType
  TransformPoint(const InputPointType & point) const override
  {
    return this->Second().TransformPoint(point) + (this->First().TransformPoint(point) - point);
  }

  /** Linear when both transforms are. */
  TransformCategoryEnum
  GetTransformCategory() const override
  {
    const bool isLinear =
      m_FirstTransform && m_SecondTransform && m_FirstTransform->IsLinear() && m_SecondTransform->IsLinear();
    return isLinear ? TransformCategoryEnum::Linear : TransformCategoryEnum::UnknownTransformCategory;
  }

  /** Throws. ITK's writers ask for this name, and would then store the second transform alone. */
  std::string
  GetTransformTypeAsString() const override
  {
    itkExceptionMacro("ITK's transform files cannot hold a sum of transforms. Write elastix's transform files, or "
                      "sample the transform as a displacement field.");
  }

  /** The latest change to this object or to either transform. */
  ModifiedTimeType
  GetMTime() const override
  {
    return std::max({ Superclass::GetMTime(),
                      m_FirstTransform ? m_FirstTransform->GetMTime() : ModifiedTimeType{},
                      m_SecondTransform ? m_SecondTransform->GetMTime() : ModifiedTimeType{} });
  }

  NumberOfParametersType
  GetNumberOfParameters() const override
  {
    return this->Second().GetNumberOfParameters();
  }

  const ParametersType &
  GetParameters() const override
  {
    return this->Second().GetParameters();
  }

  void
  SetParameters(const ParametersType & parameters) override
  {
    this->Second().SetParametersByValue(parameters);
  }

  const FixedParametersType &
  GetFixedParameters() const override
  {
    return this->Second().GetFixedParameters();
  }

  void
  SetFixedParameters(const FixedParametersType & parameters) override
  {
    this->Second().SetFixedParameters(parameters);
  }

  void
  ComputeJacobianWithRespectToParameters(const InputPointType & point, JacobianType & jacobian) const override
  {
    this->Second().ComputeJacobianWithRespectToParameters(point, jacobian);
  }

  using Superclass::ComputeJacobianWithRespectToPosition;
  void
  ComputeJacobianWithRespectToPosition(const InputPointType & point, JacobianPositionType & jacobian) const override
  {
    JacobianPositionType ofFirst;
    this->First().ComputeJacobianWithRespectToPosition(point, ofFirst);
    this->Second().ComputeJacobianWithRespectToPosition(point, jacobian);
    jacobian += ofFirst;
    for (unsigned int axis = 0; axis < VDimension; ++axis)
    {
      jacobian(axis, axis) -= 1;
    }
  }

protected:
  OclAdditiveTransform()
    : Superclass(0)
  {}
  ~OclAdditiveTransform() override = default;

  LightObject::Pointer
  InternalClone() const override
  {
    const Pointer clone = Self::New();
    clone->SetFirstTransform(this->First().Clone());
    clone->SetSecondTransform(this->Second().Clone());
    return clone.GetPointer();
  }

  void
  PrintSelf(std::ostream & os, Indent indent) const override
  {
    Superclass::PrintSelf(os, indent);
    itkPrintSelfObjectMacro(FirstTransform);
    itkPrintSelfObjectMacro(SecondTransform);
  }

private:
  const TransformType &
  First() const
  {
    if (!m_FirstTransform)
    {
      itkExceptionMacro("The first transform is missing. Call SetFirstTransform().");
    }
    return *m_FirstTransform;
  }

  TransformType &
  Second() const
  {
    if (!m_SecondTransform)
    {
      itkExceptionMacro("The second transform is missing. Call SetSecondTransform().");
    }
    return *m_SecondTransform;
  }

  typename TransformType::ConstPointer m_FirstTransform;
  typename TransformType::Pointer      m_SecondTransform;
};
} // namespace itk

#endif
