// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef Compare_h
#define Compare_h

#include "support/Settings.h"
#include "support/Snapshot.h"

namespace test
{
/** One of our filters beside the stock filter that it derives from. */
template <typename TOurs, typename TStock>
struct Twins
{
  using InputImageType = typename TStock::InputImageType;

  explicit Twins(const InputImageType * input)
  {
    this->Configure([input](TStock & filter) { filter.SetInput(input); });
  }

  void
  Configure(const std::function<void(TStock &)> & configure) const
  {
    configure(*ours);
    configure(*stock);
  }

  Snapshot
  UpdateStock() const
  {
    stock->UpdateLargestPossibleRegion();
    return Snapshot(*stock->GetOutput());
  }

  /** Compares our whole output or, now and then if there is a source of chance, a requested part. */
  testing::AssertionResult
  Agree(const Tolerance & tolerance = {}, Random * random = nullptr) const
  {
    const Snapshot    expected = this->UpdateStock();
    const ocl::Region wanted =
      random && random->OneIn(3) ? RandomPartOf(*random, expected.grid.region) : expected.grid.region;
    ours->UpdateOutputInformation();
    ours->GetOutput()->SetRequestedRegion(ocl::ToImageRegion<TStock::OutputImageDimension>(wanted));
    ours->Update();

    const Snapshot result(*ours->GetOutput());
    EXPECT_TRUE(result.layout.region.Contains(wanted));
    return Matches(result, expected, tolerance);
  }

  typename TOurs::Pointer  ours{ TOurs::New() };
  typename TStock::Pointer stock{ TStock::New() };
};
} // namespace test

#endif
