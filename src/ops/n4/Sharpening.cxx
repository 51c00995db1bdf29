// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "ops/n4/Sharpening.h"

#include "itkMath.h"
#include "vnl/algo/vnl_fft_1d.h"

#include <algorithm>
#include <cmath>
#include <complex>

namespace itk::ocl::n4
{
namespace
{
using Signal = std::vector<std::complex<double>>;

/** Twice the next power of two. ITK takes the logarithm in float, which doubles that for some exact powers. */
std::size_t
PaddedLength(unsigned int bins)
{
  return std::size_t{ 2 } << static_cast<int>(std::ceil(std::log(static_cast<float>(bins)) / std::log(2.0)));
}

/** A Gaussian of unit area round element 0 of a periodic signal. Its full width at half maximum is in bins. */
Signal
PeriodicGaussian(std::size_t length, float width)
{
  const auto decay = static_cast<float>(4 * Math::ln2 / (width * width));
  const auto peak = static_cast<float>(2 * std::sqrt(Math::ln2 / Math::pi) / width);
  Signal     gaussian(length);
  for (std::size_t step = 0; step <= length / 2; ++step)
  {
    const auto distance = static_cast<float>(step);
    gaussian[step] = gaussian[(length - step) % length] = peak * std::exp(-distance * distance * decay);
  }
  return gaussian;
}
} // namespace

std::vector<float>
SharpenIntensities(const Histogram & histogram, const SharpeningSettings & settings)
{
  const std::size_t  length = PaddedLength(settings.bins);
  const std::size_t  firstBin = (length - settings.bins) / 2;
  vnl_fft_1d<double> fourier(static_cast<int>(length));

  Signal blur = PeriodicGaussian(length, settings.fullWidthAtHalfMaximum / histogram.binWidth);
  fourier.fwd_transform(blur);
  // The Gaussian is even, so its spectrum is real.
  const auto filter = [&](Signal & signal, const auto & gainFor) {
    fourier.fwd_transform(signal);
    for (std::size_t frequency = 0; frequency < length; ++frequency)
    {
      signal[frequency] *= gainFor(blur[frequency].real());
    }
    fourier.bwd_transform(signal);
  };

  Signal density(length);
  std::copy(histogram.counts.begin(), histogram.counts.end(), density.data() + firstBin);
  filter(density, [&settings](double gain) { return gain / (gain * gain + settings.wienerNoise); });

  Signal moment(length);
  for (std::size_t bin = 0; bin < length; ++bin)
  {
    const float intensity =
      histogram.least + (static_cast<float>(bin) - static_cast<float>(firstBin)) * histogram.binWidth;
    density[bin] = std::max(density[bin].real(), 0.0);
    moment[bin] = intensity * density[bin].real();
  }
  for (Signal * const signal : { &density, &moment })
  {
    filter(*signal, [](double gain) { return gain; });
  }

  std::vector<float> expected(settings.bins);
  for (std::size_t bin = 0; bin < expected.size(); ++bin)
  {
    const double mass = density[firstBin + bin].real();
    expected[bin] = mass != 0 ? static_cast<float>(moment[firstBin + bin].real() / mass) : 0;
  }
  return expected;
}
} // namespace itk::ocl::n4
