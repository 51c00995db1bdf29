// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclStoredField.h"

#include "mapping/Voxels.h"
#include "registration/dense/Parts.h"

#include <algorithm>

namespace itk::ocl
{
namespace
{
DeviceField
PartOf(const StoredField & field, const Volume & block)
{
  return { dense::CropGrid(field.grid, block.region), block };
}

/** The voxels of the field that its map takes into the target. `residuals` bounds what the field adds to each index
 * before the affine map, and the target lies before that map too. */
Region
FindPreimage(CachedBounds & residuals, Region region, const Bounds & target)
{
  // The residuals of a smaller region have closer bounds, which leave a smaller region in turn.
  for (std::int64_t before = INT64_MAX; region.PixelCount() < before - before / 16;)
  {
    before = region.PixelCount();
    region = target.Plus(residuals.Over(region).Through(ScaleAndShift(-1))).PixelsOf(region, 0);
  }
  return region;
}

/** The pass has all but its output and what it runs. `measure` takes its inputs and the block. */
FieldSummary
SummarizeBlocks(Job &                                                                job,
                const StoredField &                                                  field,
                Pass                                                                 pass,
                const std::function<FieldSummary(const Volumes &, const Region &)> & measure)
{
  FieldSummary all;
  pass.output = { ScalarType::Float32, 0, field.vectors.dimension, field.grid.region };
  pass.startReduction = [&] { all = {}; };
  pass.scratchBytes = [](const Job &, const Region & block) {
    return block.size[0] * block.size[2] * sizeof(cl_float4);
  };
  pass.runOnAll = [&](Job &, const Volumes & inputs, const Volumes & outputs) {
    const FieldSummary part = measure(inputs, outputs.front().region);
    const double       count = all.count + part.count;
    all = all.count == 0    ? part
          : part.count == 0 ? all
                            : FieldSummary{ std::min(all.least, part.least),
                                            std::max(all.most, part.most),
                                            (all.mean * all.count + part.mean * part.count) / count,
                                            count };
  };
  RunReduction(job, ToSource(job, field.vectors), { pass });
  return all;
}
} // namespace

void
InvertField(Job & job, const StoredField & field, const Affine & affine, const StoredField & inverse)
{
  const Affine back = InverseOf(affine, field.vectors.dimension);
  CachedBounds residuals =
    dense::BoundVectors(field.vectors,
                        DifferenceOf(MapIndices(field.grid, back, field.grid), Affine::Identity()),
                        field.grid.pointToIndex.After(back));

  const auto run = [&](Job & running, const Volume & input, const Volume & output) {
    InvertField(running, PartOf(field, input), affine, PartOf(inverse, output));
  };
  Pass pass{ inverse.vectors, run };
  pass.inputFor = [&, toField = MapIndices(inverse.grid, back, field.grid)](const Region & block) {
    return block == inverse.grid.region
             ? field.grid.region
             : FindPreimage(residuals, field.grid.region, Bounds::Of(block).Through(toField)).Padded({ 1, 1, 1, 0 });
  };
  RunPass(job, pass, field.vectors, inverse.vectors);
}

FieldSummary
MeasureJacobian(Job & job, const StoredField & field)
{
  if (field.vectors.buffer)
  {
    return MeasureJacobian(job, PartOf(field, field.vectors), field.grid.region);
  }
  Pass pass;
  pass.inputFor = [](const Region & block) { return block.Padded({ 1, 1, 1, 0 }); };
  return SummarizeBlocks(job, field, pass, [&](const Volumes & inputs, const Region & block) {
    return MeasureJacobian(job, PartOf(field, inputs[0]), dense::RelativeTo(inputs[0].region, block));
  });
}

FieldSummary
MeasureRoundTrip(Job & job, const StoredField & field, const StoredField & inverse)
{
  const auto measure = [&](const Volumes & inputs, const Region &) {
    return MeasureRoundTrip(job, PartOf(field, inputs[0]), PartOf(inverse, inputs[1]));
  };
  if (field.vectors.buffer)
  {
    return measure({ field.vectors, inverse.vectors }, {});
  }
  CachedBounds reached = dense::BoundVectors(
    field.vectors, MapIndices(field.grid, Affine::Identity(), inverse.grid), inverse.grid.pointToIndex);
  Pass pass;
  pass.otherInputs = { { ToSource(job, inverse.vectors),
                         [&](const Region & block) { return reached.Over(block).PixelsOf(inverse.grid.region, 0); } } };
  return SummarizeBlocks(job, field, pass, measure);
}
} // namespace itk::ocl
