// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Computes a formula for each scalar of dense buffers. An input may be the output. The host defines these lists:
//
// INPUTS(X):     X(type, name, the number of the output's scalars that each of its own serves)
// SCALARS(X):    X(type, name), for the constants that have one value
// COMPONENTS(X): X(type, name, count), for those that have one for each component
// TABLES(X):     X(type, name)
//
// It also writes Evaluate(), which takes those names in that order, and adds to COUNTS counts.

#define BUFFER_PARAMETER(type, name, number) , global const type * name##Buffer
#define TABLE_PARAMETER(type, name) , global const type * restrict name##Buffer
#define SCALAR_PARAMETER(type, name) , type name##Value

#define FROM_BUFFER(type, name, repeats) , name##Buffer[offset / repeats]
#define FROM_VECTOR(type, name, repeats) , name##Vector.at[lane]
#define FROM_SCALAR(type, name) , name##Value
#define FROM_COMPONENTS(type, name, count) , name##Buffer[offset % count]
#define FROM_TABLE(type, name) , name##Buffer
#define EVALUATE(FROM_INPUT) \
  Evaluate(counts INPUTS(FROM_INPUT) SCALARS(FROM_SCALAR) COMPONENTS(FROM_COMPONENTS) TABLES(FROM_TABLE))

// A GPU makes one access of a vector only if it is known to be aligned. A CPU's buffers may be the host's, and not be.
#define VECTOR_OF(type)  \
  union                  \
  {                      \
    JOIN(type, RUN) all; \
    type at[RUN];        \
  }
#if IS_GPU
#  define LOAD(type, buffer) ((global const JOIN(type, RUN) *)buffer)[item]
#  define STORE(type, vector, buffer) ((global JOIN(type, RUN) *)buffer)[item] = vector
#else
#  define LOAD(type, buffer) JOIN(vload, RUN)(item, buffer)
#  define STORE(type, vector, buffer) JOIN(vstore, RUN)(vector, item, buffer)
#endif
#define LOAD_VECTOR(type, name, repeats) const VECTOR_OF(type) name##Vector = { LOAD(type, name##Buffer) };

// Each item takes RUN neighbouring scalars. Each total has a low and a high word.
kernel void
Pixelwise(long                 firstItem,
          global Output *      output,
          long                 scalarCount,
          global uint * totals INPUTS(BUFFER_PARAMETER) SCALARS(SCALAR_PARAMETER) COMPONENTS(BUFFER_PARAMETER)
            TABLES(TABLE_PARAMETER))
{
  const Index item = (Index)firstItem + (Index)get_global_id(0);
  const Index first = item * RUN;
  uint        counts[COUNTS + 1] = { 0 };

  if (!REPEATS && first + RUN <= (Index)scalarCount)
  {
#if !REPEATS
    INPUTS(LOAD_VECTOR)
    VECTOR_OF(OUTPUT) results;
    UNROLL for (int lane = 0; lane < RUN; ++lane)
    {
      const Index offset = first + lane;
      results.at[lane] = EVALUATE(FROM_VECTOR);
    }
    STORE(OUTPUT, results.all, output);
#endif
  }
  else
  {
    for (Index offset = first; offset < min(first + RUN, (Index)scalarCount); ++offset)
    {
      output[offset] = EVALUATE(FROM_BUFFER);
    }
  }

  UNROLL for (int which = 0; which < COUNTS; ++which)
  {
    if (counts[which] != 0 && atomic_add(totals + 2 * which, counts[which]) + counts[which] < counts[which])
    {
      atomic_inc(totals + 2 * which + 1);
    }
  }
}
