// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// One axis of Maurer's distance transform: output[i] is the least of input[j] + weight * (i - j)^2 along a line.
// The buffers are seen as [outer][length][inner], and each item takes one line. `far` marks a pixel that has no
// distance yet. `sites` has room for each pixel, and holds the places whose parabolas form the envelope so far.

typedef struct
{
  int  place;
  Real height;
} Site;

INLINE Real
HeightAt(Site site, int place, Real weight)
{
  const Real distance = place - site.place;
  return site.height + weight * distance * distance;
}

INLINE bool
IsHidden(Site before, Site site, Site after, Real weight)
{
  const Real left = site.place - before.place;
  const Real right = after.place - site.place;
  return right * (site.height - before.height) + left * (site.height - after.height) >
         weight * left * right * (left + right);
}

INLINE Site
SiteAt(int place, global const Input * line, Index stride)
{
  const Site site = { place, line[place * stride] };
  return site;
}

kernel void
FindLowerEnvelope(long firstItem,
                  global const Input * restrict input,
                  global Output * restrict output,
                  global int * restrict sites,
                  long lineCount,
                  long inner,
                  int  length,
                  Real weight,
                  Real far)
{
  const Index line = (Index)firstItem + (Index)get_global_id(0);
  if (line >= (Index)lineCount)
  {
    return;
  }
  const Index stride = (Index)inner;
  const Index first = line / stride * stride * length + line % stride;
  input += first;
  output += first;
  sites += line;
#define SITE(number) SiteAt(sites[(number) * (Index)lineCount], input, stride)

  int  count = 0;
  Site before = { 0, far };
  Site top = before;
  for (int place = 0; place < length; ++place)
  {
    const Site next = SiteAt(place, input, stride);
    if (next.height != far)
    {
      for (; count >= 2 && IsHidden(before, top, next, weight); --count)
      {
        top = before;
        before = SITE(max(count - 3, 0));
      }
      sites[count++ * (Index)lineCount] = place;
      before = top;
      top = next;
    }
  }

  // From the end back, because the last two sites are at hand.
  for (int place = length - 1; place >= 0; --place)
  {
    for (; count >= 2 && HeightAt(before, place, weight) <= HeightAt(top, place, weight); --count)
    {
      top = before;
      before = SITE(max(count - 3, 0));
    }
    output[place * stride] = count == 0 ? far : HeightAt(top, place, weight);
  }
}
