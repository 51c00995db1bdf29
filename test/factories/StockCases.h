// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef StockCases_h
#define StockCases_h

#include "support/Settings.h"
#include "support/Snapshot.h"

#include "itkImageToImageFilter.h"

namespace test
{
using FloatVolume = itk::Image<float, 3>;
using StockFilter = itk::ImageToImageFilter<FloatVolume, FloatVolume>;

/** A filter as a program that knows only stock ITK makes it. */
struct StockCase
{
  std::string name;
  /** As a share of the input's range. */
  double                                                   tolerance;
  std::function<StockFilter::Pointer(const FloatVolume *)> make;
};

const std::vector<StockCase> &
StockCases();

const StockCase &
StockCaseNamed(const std::string & name);

/** Starts with no overrides and the default threshold, and names the device so that a CPU device is used too. */
class FactoryTest : public testing::Test
{
protected:
  void
  SetUp() override;
  void
  TearDown() override;
};

/** Asks the factories as New() does, without compiling the stock filter. Null if there is no override. */
template <typename TStock>
typename TStock::Pointer
MakeOverride()
{
  typename TStock::Pointer filter = itk::ObjectFactory<TStock>::Create();
  if (filter)
  {
    filter->UnRegister();
  }
  return filter;
}

template <typename... TStock>
int
CountOverridesAmong()
{
  return (MakeOverride<TStock>().IsNotNull() + ...);
}

/** Whether the action launches a kernel. */
bool
UsesDevice(const std::function<void()> & action);
} // namespace test

#endif
