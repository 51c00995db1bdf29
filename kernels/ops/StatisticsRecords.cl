// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// What each group of a statistic's kernel writes. The host reads this file too.

typedef struct StatisticsRecord
{
  SumDigits sum;
  SumDigits sumOfSquares;
  Int64     leastKey;
  Int64     greatestKey;
  Int64     hasNonFinite;
} StatisticsRecord;

// Indices count from the first pixel of the whole region.
typedef struct MomentsRecord
{
  SumDigits mass;
  SumDigits first[4];
  SumDigits second[10]; // The lower triangle, row by row.
  Int64     leastIndex[4];
  Int64     greatestIndex[4];
  Int64     hasNonFinite;
} MomentsRecord;
