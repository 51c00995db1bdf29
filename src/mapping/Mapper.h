// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_mapping_Mapper_h
#define OclImaging_mapping_Mapper_h

#include "mapping/FieldEdge.h"
#include "mapping/Footprint.h"
#include "blocks/Launching.h"
#include "mapping/PositionTables.h"

namespace itk::ocl
{
/** A kernel that starts with Mapping.cl's parameters, and makes each output pixel from its mapped position. */
struct MappedKernel
{
  std::string name;
  std::string source;
  Defines     defines;
  Layout      input;
  /** The least precision that the pixels need. The mapping may need more. */
  ScalarType   real{ ScalarType::Float32 };
  std::int64_t costPerPixel{};
  /** Whether it reads the matrices even where there are no steps. */
  bool readsSlopes{};
  /** Whether it follows TRANSPOSED_ITEMS. */
  bool canTranspose{};

  FieldEdge fieldEdge{ FieldEdge::Zero };
  /** Adds the kernel's own arguments. */
  std::function<void(Kernel &, ScalarType real)> addArguments;

  /** Where the chain ends. */
  Target target;
  /** The target's positions by ITK's arithmetic. Without it, the chain must not be opaque. */
  LineMap stockLine;
};

/** Fills the output: through the chain on the device where it can, and from positions mapped on the host elsewhere. */
void
RunMapped(Job & job, const Volume & output, Footprint & footprint, const MappedKernel & kernel);

/** The device memory that RunMapped() takes beside its volumes. */
std::uint64_t
ScratchOfMapping(const Job & job, const Layout & output, Footprint & footprint);
} // namespace itk::ocl

#endif
