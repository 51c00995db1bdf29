// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// One work item's or group's part of an ExactSum. The host reads this file too.

#define SUM_DIGIT_COUNT 4

// digits[k] is the sum of the terms' digits at the place top - k, whose unit is 2^(32 * (top - k)).
typedef struct SumDigits
{
  Int64 top;
  Int64 digits[SUM_DIGIT_COUNT];
} SumDigits;
