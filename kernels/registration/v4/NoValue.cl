// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// What a sample reads outside an image or its mask. No image has this value.
#define NO_VALUE (-FLT_MAX)

bool
AreValid(float fixed, float moving)
{
  return fixed != NO_VALUE && moving != NO_VALUE;
}
