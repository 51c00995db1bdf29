// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Moves RUN neighbouring scalars at once. A type here is its own name, such as INPUT, and not a typedef.

#define VECTOR_OF(type)  \
  union                  \
  {                      \
    JOIN(type, RUN) all; \
    type at[RUN];        \
  }

// A GPU makes one access of a vector only if it is known to be aligned. A CPU's buffers may be the host's, and not be.
#if IS_GPU
#  define LOAD_VECTOR(type, address) (*(global const JOIN(type, RUN) *)(address))
#  define STORE_VECTOR(type, vector, address) *(global JOIN(type, RUN) *)(address) = vector
#else
#  define LOAD_VECTOR(type, address) JOIN(vload, RUN)(0, address)
#  define STORE_VECTOR(type, vector, address) JOIN(vstore, RUN)(vector, 0, address)
#endif

// Declares a vector with so many scalars of the buffer, from 1 to RUN. Its other lanes repeat the last.
#define READ_RUN(type, name, buffer, first, count)               \
  VECTOR_OF(type) name;                                          \
  if (count == RUN && (first) % RUN == 0)                        \
  {                                                              \
    name.all = LOAD_VECTOR(type, buffer + (first));              \
  }                                                              \
  else                                                           \
  {                                                              \
    UNROLL for (int lane = 0; lane < RUN; ++lane)                \
    {                                                            \
      name.at[lane] = buffer[first + min(lane, (int)count - 1)]; \
    }                                                            \
  }
