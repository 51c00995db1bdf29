// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Fuzz.h"
#include "Support.h"

#include <random>

namespace itk::ocl::elastix_test
{
namespace
{
/** Replaces up to three bytes with a piece of some format's syntax, an extreme number or a random byte. */
std::string
Damage(std::string input, std::mt19937 & random)
{
  const std::vector<std::string> pieces{ "", " ", "\n", "(", ")", "\"", "[", ",", "-", "0", "3", "e9", "e-99", "nan" };
  const std::size_t              choice = random() % (pieces.size() + 1);
  const std::string piece = choice < pieces.size() ? pieces[choice] : std::string(1, static_cast<char>(random()));
  const std::size_t start = 1 + random() % (input.size() - 1);
  return input.replace(start, random() % 4, piece);
}

TEST(DamagedFiles, AreUsableOrRefused)
{
  int seeds = 0;
  for (const auto & entry : fs::directory_iterator(BuiltFile("share/seeds")))
  {
    SCOPED_TRACE(entry.path());
    ++seeds;
    const std::string seed = Load(entry.path());
    ASSERT_TRUE(ReadAnything(seed));

    constexpr int trials = 500;
    int           accepted = 0;
    std::mt19937  random(1);
    for (int trial = 0; trial < trials; ++trial)
    {
      const std::string input = Damage(seed, random);
      ASSERT_NO_THROW(accepted += ReadAnything(input)) << input;
    }
    EXPECT_GT(accepted, 0);
    EXPECT_LT(accepted, trials);
  }
  EXPECT_GE(seeds, 5);
}
} // namespace
} // namespace itk::ocl::elastix_test
