// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclObjectFactory_h
#define itkOclObjectFactory_h

#include "OclImagingExport.h"

#include "itkObjectFactoryBase.h"

#include <typeinfo>

namespace itk
{
/** \class OclObjectFactory
 * \brief The one factory that holds all of OclImaging's overrides. It yields to any other factory.
 *
 * \sa OclFactories
 * \ingroup OclImaging
 */
class OclImaging_EXPORT OclObjectFactory final : public ObjectFactoryBase
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclObjectFactory);

  using Self = OclObjectFactory;
  using Superclass = ObjectFactoryBase;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;
  using Creator = LightObject::Pointer (*)();

  itkFactorylessNewMacro(Self);
  itkTypeMacro(OclObjectFactory, ObjectFactoryBase);

  /** The factory that ITK knows, which is registered now if there is none. */
  static Self &
  GetRegistered();

  /** Does nothing if the stock class has an override here already. */
  void
  Add(const std::type_info & stock, const std::type_info & ours, Creator create);

  const char *
  GetITKSourceVersion() const override;

  const char *
  GetDescription() const override;

protected:
  OclObjectFactory() = default;
  ~OclObjectFactory() override = default;

  LightObject::Pointer
  CreateObject(const char * className) override;
};
} // namespace itk

#endif
