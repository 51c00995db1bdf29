// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// What the host and the kernels exchange. This file is both C++ and OpenCL C, so it uses only int, unsigned int, float
// and their vectors of four. A point is a float4 whose unused components are 0, and an unused side of an image is 1.

enum
{
  // A cell is a cube of the fixed image's pixels, from which samples are drawn if the mask reaches into it.
  CellSide = 4,
  // The most samples that a work group takes at a time.
  LargestBatch = 64,
  // The size of a Sample, for which the host only makes room.
  SampleBytes = 80,
  // A metric's statistics are two counts of samples, its moments, and from here on its table.
  FirstTableEntry = 8,

  // A patch is the index of its first pixel in the image, as a float4, and then its pixels.
  PatchHeaderLength = 4,
  // The most nodes in time that a frame of a series depends on.
  MostTimeTaps = 4
};

// Column 3 is the offset.
typedef struct
{
  float4 columns[4];
} AffineMap;

typedef struct
{
  AffineMap fromImage;
  int4      size;     // 0 if there is no mask. The last is 1, or the number of frames.
  int       isPacked; // Eight pixels to a byte, from its lowest bit.
} MaskShape;

// The same four numbers always give the same random numbers.
typedef struct
{
  unsigned int seed;
  unsigned int level; // With the number of the stage.
  unsigned int number;
  unsigned int purpose;
} RandomStream;

enum
{
  AtRandomPixels,
  AtRandomCoordinates,
  OnLattice,
  AtGivenPoints,
  AtControlPoints
};

// Which samples a launch takes. Positions are continuous indices of the fixed image.
typedef struct
{
  float4 latticeStart;
  float4 latticeStep;
  int4   latticeSize;

  float4       boxLow; // Random samples lie in this box.
  float4       boxHigh;
  float4       regionSize; // Of a random part of the box.
  int4         cellsPerAxis;
  RandomStream random;

  int kind;
  int usesMask;
  int usesRegion;
  int cellCount; // Of the cells that the mask reaches.

  int first;
  int end;
  int batchSize;
  int samplesPerFrame;  // Of a series.
  int frameStride;      // From the first of a frame to that of the next. It is a whole number of batches.
  int statisticsBuffer; // 0 or 1. While one is in use, the other is cleared.

  float valueToFixedPoint;
  float gradientToFixedPoint;
  float leastValidShare;
  float weight;
} Sampling;

typedef struct
{
  int4      fixedSize;
  int4      movingSize;
  int4      nodeCounts;
  MaskShape fixedMask;
  MaskShape movingMask;
  AffineMap shiftToMoving;      // From a physical displacement to the moving image's indices.
  AffineMap gradientToPhysical; // From a gradient along those indices to a physical one of about 1 at most.
  int       frameValueCount;    // Of the parameters of one frame of a series.
} LevelGeometry;

// Continuous indices of two corresponding points.
typedef struct
{
  float4 fixed;
  float4 moving;
} PointPair;

// A frame's parameters are this weighted sum of those at some nodes in time.
typedef struct
{
  int   nodes[MostTimeTaps];
  float weights[MostTimeTaps];
} FrameWeights;

typedef struct
{
  int frameCount;
  int nodeCount;
  int quadCount; // The parameters of one frame or node, counted four at a time.
} SeriesLayout;

// One work group's part of a groupwise metric's sums over the samples. All have the same gain.
typedef struct
{
  float value;
  float validCount;
  float placedCount;
  float heldCount; // Each valid sample counts with the share of the frames that hold it.
  float gain;      // From the slopes, summed over the samples, to the derivative of the summed values.
} FrameTotals;

// The shape of the derivatives' sums and of the log.
typedef struct
{
  int termCount;
  int quadCount;  // The parameters, counted four at a time.
  int groupCount; // Of the work groups that share those.
  int copyCount;  // Of each term's sums.
  int rowLength;
  int measuredTermCount; // Of the terms whose own derivatives the log measures: all or none.
} CostLayout;

typedef struct
{
  float value;      // NaN with too few valid samples.
  float gain;       // From the sums to the derivative.
  float validShare; // -1 if no sample lies in the fixed mask.
  float weight;
} TermValue;

typedef struct
{
  float stepSize;
  float time;
  int   stopCode; // The optimizer's own. Any but 0 ends the level.
} OptimizerState;

// Of a vector with itself, and with another.
typedef struct
{
  float square;
  float product;
} DotProducts;

// A row of the log is the optimizer's state, each term's value, and each work group's part of the dot products. Then
// come, for each measured term, the groups' parts of its derivative's squared length.
typedef union
{
  OptimizerState state;
  TermValue      term;
  DotProducts    products;
  float          squares[4];
} LogEntry;

typedef struct
{
  int number;
  int row;
  int previousRow;
} LoggedIteration;

// The factors of a sum of two vectors. The last is that of the other vector times the scales.
typedef struct
{
  float one;
  float other;
  float scaledOther;
} Coefficients;

// Of a symmetric matrix: the trace, and that plus two standard deviations of the squared length that it describes.
typedef struct
{
  float trace;
  float bound;
} TraceAndBound;

// JJ' and JCJ' at a point, where J is the scaled Jacobian and C the mean of J'J. Outside the mask, all are -1.
typedef struct
{
  TraceAndBound jj;
  TraceAndBound jcj;
} PointJacobianTerms;
