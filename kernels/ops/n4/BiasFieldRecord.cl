// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// What an iteration of N4 tells the host of the corrected logarithms. The host reads this file too.

enum
{
  // The weight of one pixel in the histogram.
  PixelWeight = 1 << 20,
  // Their weights fit 32 bits.
  PixelsPerGroup = 2048
};

// The histogram follows it, as the low and the high word of each bin. One more bin holds the pixels that equal the
// greatest.
typedef struct HistogramHeader
{
  unsigned int greatestKey;
  unsigned int invertedLeastKey;
  float        least;
  float        greatest;
} HistogramHeader;
