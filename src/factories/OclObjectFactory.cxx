// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclObjectFactory.h"

#include "itkOclFactories.h"

#include "itkVersion.h"

namespace itk
{
namespace
{
class CreatorCall : public CreateObjectFunctionBase
{
public:
  using Pointer = SmartPointer<CreatorCall>;
  itkFactorylessNewMacro(CreatorCall);

  LightObject::Pointer
  CreateObject() override
  {
    return create();
  }

  OclObjectFactory::Creator create{};
};

bool
HasEnabledOverride(ObjectFactoryBase & factory, const char * className)
{
  const std::list<bool> flags = factory.GetEnableFlags();
  auto                  isEnabled = flags.begin();
  for (const std::string & name : factory.GetClassOverrideNames())
  {
    if (*isEnabled++ && name == className)
    {
      return true;
    }
  }
  return false;
}
} // namespace

OclObjectFactory &
OclObjectFactory::GetRegistered()
{
  for (ObjectFactoryBase * const factory : GetRegisteredFactories())
  {
    if (auto * const ours = dynamic_cast<Self *>(factory))
    {
      return *ours;
    }
  }
  const Pointer factory = New();
  RegisterFactory(factory);
  return *factory;
}

void
OclObjectFactory::Add(const std::type_info & stock, const std::type_info & ours, Creator create)
{
  if (!HasEnabledOverride(*this, stock.name()))
  {
    const auto call = CreatorCall::New();
    call->create = create;
    this->RegisterOverride(stock.name(), ours.name(), "Runs on an OpenCL device where that pays", true, call);
  }
}

const char *
OclObjectFactory::GetITKSourceVersion() const
{
  return ITK_SOURCE_VERSION;
}

const char *
OclObjectFactory::GetDescription() const
{
  return "OclImaging: ITK's filters on an OpenCL device";
}

LightObject::Pointer
OclObjectFactory::CreateObject(const char * className)
{
  LightObject::Pointer object = Superclass::CreateObject(className);
  if (object)
  {
    // ITK asks a plug-in before the program's own factories, whose choice must stand.
    for (ObjectFactoryBase * const other : GetRegisteredFactories())
    {
      if (!dynamic_cast<Self *>(other) && HasEnabledOverride(*other, className))
      {
        return nullptr;
      }
    }
  }
  return object;
}

void
OclFactories::Unregister()
{
  for (ObjectFactoryBase * const factory : ObjectFactoryBase::GetRegisteredFactories())
  {
    if (dynamic_cast<OclObjectFactory *>(factory))
    {
      ObjectFactoryBase::UnRegisterFactory(factory);
    }
  }
}
} // namespace itk
