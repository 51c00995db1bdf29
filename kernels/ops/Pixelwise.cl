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

#define LOAD_INPUT(type, name, repeats) \
  const VECTOR_OF(type) name##Vector = { LOAD_VECTOR(type, name##Buffer + first) };

// Each item takes RUN neighbouring scalars. Each total has a low and a high word.
kernel void
Pixelwise(long                 firstItem,
          global Output *      output,
          long                 scalarCount,
          global uint * totals INPUTS(BUFFER_PARAMETER) SCALARS(SCALAR_PARAMETER) COMPONENTS(BUFFER_PARAMETER)
            TABLES(TABLE_PARAMETER))
{
  const Index first = ((Index)firstItem + (Index)get_global_id(0)) * RUN;
  uint        counts[COUNTS + 1] = { 0 };

  if (!REPEATS && first + RUN <= (Index)scalarCount)
  {
#if !REPEATS
    INPUTS(LOAD_INPUT)
    VECTOR_OF(OUTPUT) results;
    UNROLL for (int lane = 0; lane < RUN; ++lane)
    {
      const Index offset = first + lane;
      results.at[lane] = EVALUATE(FROM_VECTOR);
    }
    STORE_VECTOR(OUTPUT, results.all, output + first);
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
