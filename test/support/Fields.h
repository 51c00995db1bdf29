// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_test_support_Fields_h
#define OclImaging_test_support_Fields_h

#include "support/Snapshot.h"

namespace test
{
template <typename TValue, unsigned int VDimension, template <typename, unsigned int> class TImage = itk::Image>
using FieldOf = TImage<itk::Vector<TValue, VDimension>, VDimension>;

/** Each component is noise up to the given magnitude. */
template <typename TField>
typename TField::Pointer
MakeField(Random & random, const Shape & shape, double largest)
{
  auto field = TField::New();
  SetShape(*field, shape);
  field->Allocate();
  std::generate_n(field->GetBufferPointer()->GetDataPointer(), ocl::LayoutOf(*field).ScalarCount(), [&] {
    return random.Real(-largest, largest);
  });
  return field;
}

/** A grid of its own with the same centre, of about the same size. */
Shape
TurnedShape(Random & random, const Shape & shape, unsigned int dimension);
} // namespace test

#endif
