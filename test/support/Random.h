// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef Random_h
#define Random_h

#include <cstdint>
#include <initializer_list>
#include <random>

namespace test
{
/** Seeded numbers that are the same with every standard library. */
class Random
{
public:
  explicit Random(std::uint64_t seed)
    : m_Engine(seed)
  {}

  std::uint64_t
  Bits()
  {
    return m_Engine();
  }

  /** Both ends included. */
  int
  Integer(int low, int high)
  {
    return low + static_cast<int>(this->Bits() % static_cast<std::uint64_t>(high - low + 1));
  }

  double
  Real(double low, double high)
  {
    return low + (high - low) * static_cast<double>(this->Bits() >> 11) * 0x1p-53;
  }

  bool
  OneIn(int count)
  {
    return this->Integer(1, count) == 1;
  }

  template <typename T>
  T
  Pick(std::initializer_list<T> choices)
  {
    return choices.begin()[this->Bits() % choices.size()];
  }

private:
  std::mt19937_64 m_Engine;
};
} // namespace test

#endif
