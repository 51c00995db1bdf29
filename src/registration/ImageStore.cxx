// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/ImageStore.h"

namespace itk::ocl::reg
{
void
ImageStore::SetKeepsImages(bool keeps)
{
  m_KeepsImages = keeps;
  if (!keeps)
  {
    m_Kept.clear();
  }
}

Volume
ImageStore::Make(const InputImage & image, const Passes & passes)
{
  const Layout layout = image.GetLayout();
  Volume       resident = m_Kept[image.pixels];
  if ((m_KeepsImages || passes.empty()) &&
      (!resident.buffer || resident.region != layout.region || resident.type != layout.type))
  {
    resident = m_Job.ReadHost(layout, image.pixels, Lifetime::Lasting);
    m_Kept[image.pixels] = m_KeepsImages ? resident : Volume();
  }
  if (passes.empty())
  {
    return resident;
  }

  // Work that does not fit in one piece ends on the host.
  const Layout &    made = passes.back().output;
  Volume            result;
  std::vector<char> spilled;
  const auto        allocateOnHost = [&] {
    spilled.resize(made.Bytes());
    return spilled.data();
  };
  RunPasses(m_Job,
            { layout, layout.region, [&] { return resident; }, [&] { return image.pixels; }, [](const Volume &) {} },
            { { passes, { made, true, allocateOnHost, [&](const Volume & volume) { result = volume; } } } });
  return result.buffer ? result : m_Job.SendLargeParameters(made, spilled.data());
}
} // namespace itk::ocl::reg
