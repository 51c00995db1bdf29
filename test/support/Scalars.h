// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef Scalars_h
#define Scalars_h

#include "itkOclVolume.h"

namespace test
{
/** Calls the visitor with the pixels as a pointer to their true type. */
template <typename TVisitor>
void
VisitScalars(itk::ocl::ScalarType type, void * pixels, const TVisitor & visit)
{
  using Type = itk::ocl::ScalarType;
  switch (type)
  {
    case Type::Bool:
      return visit(static_cast<bool *>(pixels));
    case Type::Int8:
      return visit(static_cast<std::int8_t *>(pixels));
    case Type::UInt8:
      return visit(static_cast<std::uint8_t *>(pixels));
    case Type::Int16:
      return visit(static_cast<std::int16_t *>(pixels));
    case Type::UInt16:
      return visit(static_cast<std::uint16_t *>(pixels));
    case Type::Int32:
      return visit(static_cast<std::int32_t *>(pixels));
    case Type::UInt32:
      return visit(static_cast<std::uint32_t *>(pixels));
    case Type::Int64:
      return visit(static_cast<std::int64_t *>(pixels));
    case Type::UInt64:
      return visit(static_cast<std::uint64_t *>(pixels));
    case Type::Float32:
      return visit(static_cast<float *>(pixels));
    case Type::Float64:
      return visit(static_cast<double *>(pixels));
  }
}
} // namespace test

#endif
