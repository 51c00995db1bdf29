// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

kernel void
Clear(global long * words, long count)
{
  for (long word = get_global_id(0); word < count; word += get_global_size(0))
  {
    words[word] = 0;
  }
}
