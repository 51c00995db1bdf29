// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Runs a stencil, whose source defines Output Evaluate(Window window PARAMETERS), and the matching ARGUMENTS.
// Each item makes one scalar of a tile of TILE_Y by TILE_Z pixels, which are 1 unless there are TAPS.
kernel void
ApplyStencil(global const Input * restrict input,
             int4  firstCentre,
             int4  step,
             int4  last,
             long4 inputStride,
             global Output * restrict output,
             long  outputFirst,
             long4 outputStride,
             int4  blockSize,
             Input boundary,
             global const int * restrict runs,
             int runCount PARAMETERS)
{
  int4      pixel = PixelOfItem((blockSize.z + TILE_Z - 1) / TILE_Z);
  const int component = pixel.x % COMPONENTS;
  pixel = (int4)(pixel.x / COMPONENTS, pixel.y * TILE_Y, pixel.z * TILE_Z, pixel.w);
  if (pixel.x >= blockSize.x || pixel.y >= blockSize.y)
  {
    return;
  }

  Window window = { input + component, firstCentre + pixel * step, last, inputStride, boundary, runs, runCount, 0 };
#if TAPS
  // The compiler drops the loads that no window of the tile uses.
  Input patch[(TILE_Z + 2) * (TILE_Y + 2) * 3];
  UNROLL for (int cell = 0; cell < (TILE_Z + 2) * (TILE_Y + 2) * 3; ++cell)
  {
    patch[cell] = Load(window, cell % 3 - 1, cell / 3 % (TILE_Y + 2) - 1, cell / 3 / (TILE_Y + 2) - 1, 0);
  }
#endif

  Output results[TILE_Z * TILE_Y];
  UNROLL for (int cell = 0; cell < TILE_Z * TILE_Y; ++cell)
  {
#if TAPS
    window.loaded = patch + IN_PATCH(1, cell % TILE_Y + 1, cell / TILE_Y + 1);
#endif
    results[cell] = Evaluate(window ARGUMENTS);
  }

  output += outputFirst + OffsetOf(pixel, outputStride) + component;
  UNROLL for (int cell = 0; cell < TILE_Z * TILE_Y; ++cell)
  {
    const int4 place = (int4)(0, cell % TILE_Y, cell / TILE_Y, 0);
    if (pixel.y + place.y < blockSize.y && pixel.z + place.z < blockSize.z)
    {
      output[OffsetOf(place, outputStride)] = results[cell];
    }
  }
}
