// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_demons_Field_h
#define OclImaging_registration_demons_Field_h

#include "detail/itkOclDemons.h"
#include "registration/dense/Workbench.h"

namespace itk::ocl::demons
{
/** The displacement field and its update, with the steps that take the one into the other. A buffer is allocated when
 * it is first needed, and then kept. */
class Field
{
public:
  Field(const dense::Workbench & bench, const Grid & grid)
    : m_Bench(bench)
    , m_Grid(grid)
  {}

  const Grid &
  GetGrid() const
  {
    return m_Grid;
  }

  /** Zero if there were none. */
  const Volume &
  GetVectors();

  /** Takes the buffer over. Without one, it only gives up its own. */
  void
  SetVectors(Volume vectors)
  {
    m_Vectors = std::move(vectors);
  }

  const Volume &
  GetUpdate();

  /** As large as the field. The steps below overwrite it. */
  const Volume &
  GetScratch();

  void
  Smooth(const DemonsSettings & settings);

  void
  SmoothUpdate(const DemonsSettings & settings);

  void
  AddUpdate();

  /** The physical length of the longest update. */
  double
  MeasureUpdate();

  /** Replaces the update with its exponential, by scaling it down and composing it with itself so many times. */
  void
  ExponentiateUpdate(unsigned int squarings);

  /** The field becomes that of the update followed by the field. */
  void
  ComposeUpdate();

private:
  const Volume &
  Provide(Volume & vectors) const;

  template <typename... TArguments>
  void
  Launch(const char * name, const TArguments &... arguments) const;

  void
  Smooth(Volume & vectors, const Coordinates & sigmas, const DemonsSettings & settings);

  /** Replaces the second field. */
  void
  Compose(const Volume & first, Volume & second, float scale);

  const dense::Workbench & m_Bench;
  Grid                     m_Grid;
  Volume                   m_Vectors;
  Volume                   m_Update;
  Volume                   m_Scratch;
};
} // namespace itk::ocl::demons

#endif
