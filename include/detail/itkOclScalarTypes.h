// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclScalarTypes_h
#define itkOclScalarTypes_h

#include "itkOclVolume.h"

#include "itkCommonEnums.h"

#include <optional>
#include <variant>

/** \file
 * The table of pixel types, for code that learns a type at run time. */

namespace itk::ocl
{
using AnyScalar = std::variant<std::int8_t,
                               std::uint8_t,
                               std::int16_t,
                               std::uint16_t,
                               std::int32_t,
                               std::uint32_t,
                               std::int64_t,
                               std::uint64_t,
                               float,
                               double>;

struct ScalarTypeInfo
{
  const char *    name; ///< Such as "uint16".
  const char *    nameInC;
  const char *    nameInOpenCL;
  IOComponentEnum ioComponent;
  AnyScalar       zero; ///< std::visit() on it gives the C++ type.
};

OclImaging_EXPORT const ScalarTypeInfo &
InfoOf(ScalarType type);

/** Every type but Bool, which no file holds. */
OclImaging_EXPORT std::array<ScalarType, std::variant_size_v<AnyScalar>>
                  GetNumericTypes();

/** The numeric type with that name in any column. An underscore stands for a space. */
OclImaging_EXPORT std::optional<ScalarType>
                  FindScalarType(std::string name);
} // namespace itk::ocl

#endif
