// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "SeparateOverrides.h"
#include "itkOclOverrides.h"

namespace itk::ocl
{
namespace
{
template <typename TImage>
void
AddOverridesBesideFloat(OclObjectFactory & factory)
{
  using Floats = Image<float, TImage::ImageDimension>;
  RegisterOclOverrides<TImage>(factory);
  RegisterOclOverride<OclCastImageFilter<TImage, Floats>>(factory);
  RegisterOclOverride<OclCastImageFilter<Floats, TImage>>(factory);
  // The first pass of the composite Gaussians.
  RegisterOclOverride<OclRecursiveGaussianImageFilter<TImage, Floats>>(factory);
}

template <unsigned int VDimension>
void
AddOverridesOfDimension(OclObjectFactory & factory)
{
  using Floats = Image<float, VDimension>;
  RegisterOclOverrides<Floats>(factory);
  RegisterOclOverride<OclResampleImageFilter<Floats, Floats, float>>(factory);
  RegisterOclOverride<OclBSplineDecompositionImageFilter<Floats, Floats>>(factory);
  AddOverridesBesideFloat<Image<unsigned char, VDimension>>(factory);
  AddOverridesBesideFloat<Image<short, VDimension>>(factory);
  AddOverridesBesideFloat<Image<unsigned short, VDimension>>(factory);
  AddOverridesBesideFloat<Image<double, VDimension>>(factory);
}

void
AddUsualOverrides(OclObjectFactory & factory)
{
  AddOverridesOfDimension<2>(factory);
  AddOverridesOfDimension<3>(factory);
  AddSeparateOverrides(factory);
}
} // namespace
} // namespace itk::ocl

void
itk::OclFactories::Register()
{
  ocl::AddUsualOverrides(OclObjectFactory::GetRegistered());
}

/** For the plug-in: a factory that ITK is yet to register. */
extern "C" OclImagingFactories_EXPORT itk::ObjectFactoryBase *
                                      OclImagingUsualFactory()
{
  static const auto factory = itk::OclObjectFactory::New();
  itk::ocl::AddUsualOverrides(*factory);
  return factory;
}
