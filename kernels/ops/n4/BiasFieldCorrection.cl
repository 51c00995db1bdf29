// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Divides an image by a field that is given as its logarithm. `field` may be null.
kernel void
RemoveBiasField(long firstItem,
                global const float * restrict logField,
                global const Input * restrict input,
                global Output * restrict output,
                global float * restrict field,
                long count)
{
  const Index offset = (Index)firstItem + (Index)get_global_id(0);
  if (offset < (Index)count)
  {
    const float bias = exp(logField[offset]);
    const Real  corrected = (Real)input[offset] / bias;
    output[offset] = CAST_FLOATING(corrected);
    if (field)
    {
      field[offset] = bias;
    }
  }
}
