// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "bindings/Call.h"
#include "bindings/Image.h"
#include "detail/itkOclHistogram.h"
#include "detail/itkOclIntensityFormulas.h"

#include "itkOtsuThresholdCalculator.h"

namespace itk::ocl::python
{
namespace
{
using Histogram = Statistics::Histogram<double>;

Histogram::Pointer
CountPixels(const Image & image, unsigned int bins, double lower, double upper)
{
  return OnDevice("histogram", nb::none(), [&](Job & job) {
    auto histogram = Histogram::New();
    SetBins(*histogram, bins, lower, upper);
    FillHistogram(job, image.GetSource(), {}, lower, *histogram);
    return histogram;
  });
}

double
FindOtsuThreshold(const Image & image, unsigned int bins, double lower, double upper)
{
  const auto calculator = OtsuThresholdCalculator<Histogram>::New();
  calculator->SetInput(CountPixels(image, bins, lower, upper));
  calculator->Update();
  return calculator->GetThreshold();
}

/** The first bin reaches down to `least`, as in HistogramMatchingImageFilter. */
std::vector<double>
FindQuantiles(const Image &       image,
              unsigned int        bins,
              double              least,
              double              lower,
              double              upper,
              std::vector<double> shares)
{
  const Histogram::Pointer histogram = CountPixels(image, bins, lower, upper);
  histogram->SetBinMin(0, 0, least);
  for (double & share : shares)
  {
    share = histogram->Quantile(0, share);
  }
  return shares;
}

Image
MapImagePiecewise(const Image &               image,
                  bool                        staysOnDevice,
                  const std::vector<double> & from,
                  const std::vector<double> & to)
{
  return OnDevice("match_histogram", nb::none(), [&](Job & job) {
    const Passes passes{ Pixelwise(image.GetLayout(), MapPiecewise(from, to)) };
    return Image::Compute(job, image.GetSource(), passes, image.GetGrid(), staysOnDevice);
  });
}
} // namespace

void
BindHistograms(nb::module_ & module)
{
  module.def("otsu_threshold", FindOtsuThreshold);
  module.def("quantiles", FindQuantiles);
  module.def("map_piecewise", MapImagePiecewise);
}
} // namespace itk::ocl::python
