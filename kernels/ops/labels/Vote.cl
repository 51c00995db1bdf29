// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// `ballots` holds one image of `count` labels after another.
kernel void
Vote(long firstItem,
     global const Input * restrict ballots,
     global Output * restrict output,
     long   count,
     int    voterCount,
     Output undecided)
{
  const Index pixel = (Index)firstItem + (Index)get_global_id(0);
  if (pixel >= (Index)count)
  {
    return;
  }
  ballots += pixel;

  // Only a label's first voter sees all its votes. A later one sees fewer, so it can neither win nor tie.
  Output winner = undecided;
  int    mostVotes = 0;
  for (int voter = 0; voterCount - voter >= max(mostVotes, 1); ++voter)
  {
    const Input label = ballots[voter * (Index)count];
    int         votes = 0;
    for (int other = voter; other < voterCount && label >= 0; ++other)
    {
      votes += ballots[other * (Index)count] == label ? 1 : 0;
    }
    winner = votes > mostVotes ? Cast(label) : votes == mostVotes ? undecided : winner;
    mostVotes = max(mostVotes, votes);
  }
  output[pixel] = winner;
}
