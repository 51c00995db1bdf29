// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "itkOclOverrides.h"

#include "NiftiOverride.h"
#include "RegistrationOverrides.h"
#include "SeparateOverrides.h"
#include "UsualTypes.h"

#include <iostream>

namespace itk::ocl
{
namespace
{
template <typename TImage>
void
AddOverridesFor(OclObjectFactory & factory)
{
  using Floats = ImageLike<TImage, float>;
  RegisterOclOverrides<TImage>(factory);
  if constexpr (HasPixel<TImage, float>)
  {
    RegisterOclOverride<OclResampleImageFilter<Floats, Floats, float>>(factory);
    RegisterOclOverride<OclBSplineDecompositionImageFilter<Floats, Floats>>(factory);
  }
  else
  {
    RegisterOclOverride<OclCastImageFilter<TImage, Floats>>(factory);
    RegisterOclOverride<OclCastImageFilter<Floats, TImage>>(factory);
    // The first pass of the composite Gaussians.
    RegisterOclOverride<OclRecursiveGaussianImageFilter<TImage, Floats>>(factory);
  }
}

void
AddUsualOverrides(OclObjectFactory & factory)
{
  ForEachUsualImage([&factory](auto * image) { AddOverridesFor<std::remove_pointer_t<decltype(image)>>(factory); });
  AddSeparateOverrides(factory);
  AddRegistrationOverrides<2>(factory);
  AddRegistrationOverrides<3>(factory);
  AddNiftiOverride(factory);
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
  try
  {
    itk::ocl::AddUsualOverrides(*factory);
  }
  catch (const std::exception & error)
  {
    // ITK takes neither an exception nor null. Its output window would ask the factories that it is still loading.
    std::cerr << "WARNING: OclImaging's plug-in lacks some overrides: " << error.what() << '\n';
  }
  return factory;
}
