#ifndef Operations_h
#define Operations_h

#include "support/Snapshot.h"

#include "itkImageSource.h"

/** \file
 * One case of each kind of work on float volumes, for the tests that put them all through the same trial. */

namespace test
{
using FloatVolume = itk::OclImage<float, 3>;

struct Operation
{
  using Filter = itk::ImageSource<FloatVolume>::Pointer;

  std::string name;
  /** Each makes a new filter for the input. */
  std::function<Filter(const FloatVolume *)> ours;
  std::function<Filter(const FloatVolume *)> stock;
  /** As a share of the input's range. */
  double tolerance;
};

const std::vector<Operation> &
AllOperations();

const Operation &
FindOperation(const std::string & name);

/** Noise inside a border of zeros, so that no tie at an edge shows. */
FloatVolume::Pointer
MakeVolume(std::initializer_list<std::int64_t> size);

/** Updates the filter, and copies all its outputs. */
std::vector<Snapshot>
ResultsOf(const Operation::Filter & filter);

testing::AssertionResult
AllMatch(const std::vector<Snapshot> & ours, const std::vector<Snapshot> & expected, double tolerance);
} // namespace test

#endif
