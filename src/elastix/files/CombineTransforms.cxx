// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "elastix/files/ItkTransforms.h"

#include "itkCompositeTransform.h"
#include "itkDisplacementFieldTransform.h"
#include "itkOclAdditiveTransform.h"
#include "itkVectorNearestNeighborInterpolateImageFunction.h"

namespace itk::ocl::elx
{
namespace
{
/** The transforms that hold other objects, which takes their full types. */
template <unsigned int VDimension>
struct ContainerTransforms
{
  using TransformType = Transform<double, VDimension, VDimension>;
  using CompositeType = CompositeTransform<double, VDimension>;
  using FieldTransformType = DisplacementFieldTransform<double, VDimension>;
  using FieldType = typename FieldTransformType::DisplacementFieldType;
  using NearestType = VectorNearestNeighborInterpolateImageFunction<FieldType, double>;

  static TransformType *
  Typed(OclAnyTransform * transform)
  {
    auto * const typed = dynamic_cast<TransformType *>(transform);
    if (!typed)
    {
      throw OclFileError({}, 0, "transforms of different dimensions cannot be combined");
    }
    return typed;
  }

  static void
  Append(CompositeType & composite, TransformType * step)
  {
    // A composite applies the back of its queue first.
    if (const auto * nested = dynamic_cast<const CompositeType *>(step))
    {
      for (auto i = nested->GetNumberOfTransforms(); i-- > 0;)
      {
        Append(composite, nested->GetNthTransform(i));
      }
      return;
    }
    composite.PrependTransform(step);
  }

  static OclAnyTransform::Pointer
  Compose(const std::vector<OclAnyTransform::Pointer> & steps)
  {
    auto composite = CreateTransform(TypeName("CompositeTransform", VDimension), {}, {});
    for (const auto & step : steps)
    {
      Append(static_cast<CompositeType &>(*composite), Typed(step));
    }
    return composite;
  }

  static OclAnyTransform::Pointer
  Add(OclAnyTransform & first, OclAnyTransform & second)
  {
    const auto sum = OclAdditiveTransform<double, VDimension>::New();
    sum->SetFirstTransform(Typed(&first));
    sum->SetSecondTransform(Typed(&second));
    return sum.GetPointer();
  }

  static OclAnyTransform::Pointer
  Wrap(DataObject & object)
  {
    auto * const field = dynamic_cast<FieldType *>(&object);
    if (!field)
    {
      return nullptr;
    }
    auto transform = CreateTransform(TypeName("DisplacementFieldTransform", VDimension), {}, {});
    static_cast<FieldTransformType &>(*transform).SetDisplacementField(field);
    return transform;
  }

  static void
  AdaptToElastix(OclAnyTransform & any, FieldInterpolation interpolation, bool keepsDirection)
  {
    auto &                            transform = static_cast<FieldTransformType &>(any);
    const typename FieldType::Pointer field = transform.GetModifiableDisplacementField();
    // elastix reads a field as float.
    auto * const pixels = field->GetBufferPointer();
    std::transform(pixels,
                   pixels + field->GetPixelContainer()->Size(),
                   pixels,
                   [](const Vector<float, VDimension> & v) { return Vector<double, VDimension>(v); });
    if (!keepsDirection)
    {
      typename FieldType::DirectionType identity;
      identity.SetIdentity();
      field->SetDirection(identity);
      // Brings the fixed parameters up to date.
      transform.SetDisplacementField(field);
    }
    if (interpolation == FieldInterpolation::Nearest)
    {
      transform.SetInterpolator(NearestType::New());
    }
  }

  static std::string
  FindUnstorable(const OclAnyTransform & transform)
  {
    if (const auto * composite = dynamic_cast<const CompositeType *>(&transform))
    {
      std::string part;
      for (SizeValueType i = 0; part.empty() && i < composite->GetNumberOfTransforms(); ++i)
      {
        part = FindUnstorable(*composite->GetNthTransform(i));
      }
      return part;
    }
    const auto * field = dynamic_cast<const FieldTransformType *>(&transform);
    if (field && dynamic_cast<const NearestType *>(field->GetInterpolator()))
    {
      return "a deformation field with nearest-neighbour interpolation";
    }
    const std::string name = transform.GetNameOfClass();
    if (name == "BSplineTransform" && transform.GetTransformTypeAsString() != TypeName(name, VDimension))
    {
      return "a B-spline that is not cubic";
    }
    if (name.find("KernelTransform") != std::string::npos)
    {
      return "a spline through landmarks";
    }
    return name == "OclAdditiveTransform" ? "a sum of transforms"
           : name == "OclSeriesTransform" ? "a transform for each frame"
                                          : "";
  }
};

bool
IsPlanar(const OclAnyTransform & transform)
{
  return transform.GetInputSpaceDimension() == 2;
}
} // namespace

OclAnyTransform::Pointer
AddTransforms(OclAnyTransform & first, OclAnyTransform & second)
{
  return IsPlanar(first) ? ContainerTransforms<2>::Add(first, second) : ContainerTransforms<3>::Add(first, second);
}

void
AppendStep(std::vector<OclAnyTransform::Pointer> & steps, OclAnyTransform & step, const OclParameterMap & map)
{
  if (map.GetChoice("HowToCombineTransforms", { "Compose", "Add" }, "Compose") == "Add" && !steps.empty())
  {
    steps = { AddTransforms(*OclComposeTransforms(steps), step) };
    return;
  }
  steps.emplace_back(&step);
}

OclAnyTransform::Pointer
MakeElastixField(DataObject & field, FieldInterpolation interpolation, bool keepsDirection)
{
  auto transform = OclMakeFieldTransform(field);
  RequireUsable(*transform);
  (IsPlanar(*transform) ? ContainerTransforms<2>::AdaptToElastix
                        : ContainerTransforms<3>::AdaptToElastix)(*transform, interpolation, keepsDirection);
  return transform;
}
} // namespace itk::ocl::elx

namespace itk
{
using namespace ocl::elx;

OclAnyTransform::Pointer
OclMakeFieldTransform(DataObject & field)
{
  auto transform = ContainerTransforms<2>::Wrap(field);
  transform = transform ? transform : ContainerTransforms<3>::Wrap(field);
  if (!transform)
  {
    throw OclFileError({}, 0, "a displacement field must be an Image<Vector<double, D>, D> with D = 2 or 3");
  }
  return transform;
}

OclAnyTransform::Pointer
OclComposeTransforms(const std::vector<OclAnyTransform::Pointer> & steps)
{
  const bool isSingle = steps.size() == 1 && steps.front()->GetNameOfClass() != std::string("CompositeTransform");
  return isSingle ? steps.front() : OclMakeCompositeTransform(steps);
}

OclAnyTransform::Pointer
OclMakeCompositeTransform(const std::vector<OclAnyTransform::Pointer> & steps)
{
  if (steps.empty())
  {
    throw OclFileError({}, 0, "there are no transforms to compose");
  }
  return IsPlanar(*steps.front()) ? ContainerTransforms<2>::Compose(steps) : ContainerTransforms<3>::Compose(steps);
}

std::string
OclFindUnstorablePart(const OclAnyTransform & transform)
{
  return IsPlanar(transform) ? ContainerTransforms<2>::FindUnstorable(transform)
                             : ContainerTransforms<3>::FindUnstorable(transform);
}
} // namespace itk
