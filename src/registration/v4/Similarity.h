// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_v4_Similarity_h
#define OclImaging_registration_v4_Similarity_h

#include "registration/v4/SampledImage.h"

namespace itk::ocl::v4
{
/** An image, and how the samples get there. */
struct PlacedImage
{
  const SampledImage & image;
  const SampleMap &    map;
};

/** What the samples have read. */
struct SampleValues
{
  Volume fixed;
  Volume moving;

  /** The image's gradients, which the similarity turns into forces. Without a buffer, only the value is wanted. */
  Volume forces;

  /** Whether each voxel has parameters of its own. */
  bool hasLocalSupport{};
};

/** How one kind of metric compares values. It gives each sample a force: the part of ITK's derivative that would come
 * from the sample if it could be displaced alone. */
class Similarity
{
public:
  /** The points must outlive the similarity. */
  static std::unique_ptr<Similarity>
  Create(Job & job, const MetricSettings & settings, const Space & domain, const std::optional<PointList> & points);

  Similarity(const MetricSettings & settings, Samples samples)
    : m_Settings(settings)
    , m_Samples(std::move(samples))
  {}
  Similarity(const Similarity &) = delete;
  Similarity &
  operator=(const Similarity &) = delete;
  virtual ~Similarity() = default;

  /** Where it reads the images. */
  const Samples &
  GetSamples() const
  {
    return m_Samples;
  }

  /** Comes before the first comparison of a pair of images, as Initialize() does in ITK. */
  virtual void
  Prepare(Job & /*job*/,
          const PlacedImage & /*fixed*/,
          const SampledImage & /*moving*/,
          const Samples * /*fixedPoints*/)
  {}

  /** Gradients are read if there is a map for them, and if they are to be those of this image. */
  Reading
  ReadFixed(Job & job, const PlacedImage & fixed, bool wantsForces) const;

  Reading
  ReadMoving(Job & job, const PlacedImage & moving, const std::optional<Affine> & gradientMap) const;

  struct Outcome : MetricValue
  {
    /** What the forces must still be multiplied by. */
    double gain{ 1 };
  };

  /** With no valid sample, the gain is 0 and the value is the largest number. */
  Outcome
  Compare(Job & job, const SampleValues & values);

  virtual JointDensity
  GetJointDensity() const
  {
    return {};
  }

protected:
  virtual Outcome
  CompareValues(Job & job, const SampleValues & values) = 0;

  /** That of the stock metric's numbers. */
  double
  GetEpsilon() const;

  const MetricSettings m_Settings;
  const Samples        m_Samples;
};

double
EpsilonOf(ScalarType precision);
} // namespace itk::ocl::v4

#endif
