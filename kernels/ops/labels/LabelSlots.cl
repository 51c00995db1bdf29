// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// A hash table of labels in the memory SPACE. The host includes this once for each, and MEMORY ends the names.
// A slot points to a pixel for its key, because OpenCL 1.2 can exchange only 32 bits at once.

// Makes the word point to the pixel if its value lies further in that direction.
INLINE void
JOIN(Challenge, MEMORY)(SPACE uint * word, Images images, uint offset, bool seeksLeast)
{
  const Input value = images.input[offset - 1];
  for (uint expected = 0, held; (held = atomic_cmpxchg(word, expected, offset)) != expected; expected = held)
  {
    if (!(seeksLeast ? value < images.input[held - 1] : value > images.input[held - 1]))
    {
      return;
    }
  }
}

INLINE void
JOIN(AddWords, MEMORY)(SPACE uint * sum, const uint * term, int count)
{
  uint carry = 0;
  for (int word = 0; word < count; ++word)
  {
    const uint addend = term[word] + carry;
    carry = addend == 0 ? carry : atomic_add(sum + word, addend) + addend < addend;
  }
}

// Adds the words to the slot of their key. It fails if so many probes find no room.
INLINE bool
JOIN(MergeInto, MEMORY)(SPACE uint * table, uint slotCount, uint probes, Images images, const uint * words)
{
  const Key key = KeyAt(images, words[OwnerWord]);
  for (uint probe = 0, hash = HashOf(key); probe < probes; ++probe)
  {
    SPACE uint * const slot = table + ((hash + probe) & (slotCount - 1)) * WORDS;
    const uint         owner = atomic_cmpxchg(slot + OwnerWord, 0, words[OwnerWord]);
    if (owner == 0 || AreSame(KeyAt(images, owner), key))
    {
      atomic_add(slot + CountWord, words[CountWord]);
#if MEASURES
      JOIN(Challenge, MEMORY)(slot + LeastWord, images, words[LeastWord], true);
      JOIN(Challenge, MEMORY)(slot + GreatestWord, images, words[GreatestWord], false);
      UNROLL for (int axis = 0; axis < DIMENSION; ++axis)
      {
        atomic_max(slot + FirstIndexWords + axis, words[FirstIndexWords + axis]);
        atomic_max(slot + LastIndexWords + axis, words[LastIndexWords + axis]);
      }
      JOIN(AddWords, MEMORY)(slot + SumWords, words + SumWords, SquaresWords - SumWords);
      JOIN(AddWords, MEMORY)(slot + SquaresWords, words + SquaresWords, WordsOfMeasures - SquaresWords);
#endif
      return true;
    }
  }
  return false;
}

#undef SPACE
#undef MEMORY
