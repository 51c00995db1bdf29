// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "TiffBytes.h"

#include <cmath>

namespace itk::ocl::apps_test
{
namespace
{
/** Appends a directory, after the values that its entries have no room for. */
class DirectoryWriter
{
public:
  DirectoryWriter(const TiffBytes & layout, std::string & file)
    : m_Layout(layout)
    , m_File(file)
  {}

  std::string
  Word(double value) const
  {
    return m_Layout.IsBigTiff ? Pack<std::uint64_t>({ value }, m_Layout.IsBigEndian)
                              : Pack<std::uint32_t>({ value }, m_Layout.IsBigEndian);
  }

  void
  Add(int tag, TIFFDataType type, std::size_t count, std::string bytes)
  {
    if (bytes.size() > Word(0).size())
    {
      m_File += bytes;
      bytes = Word(m_File.size() - bytes.size());
    }
    bytes.resize(Word(0).size());
    m_Entries[tag] = Pack<std::uint16_t>(std::vector<int>{ tag, type }, m_Layout.IsBigEndian) + Word(count) + bytes;
  }

  void
  Add(int tag, const std::vector<double> & values)
  {
    if (tag != TIFFTAG_XRESOLUTION && tag != TIFFTAG_YRESOLUTION && tag != TiffBytes::MetaMorphPlanes)
    {
      Add(tag, TIFF_LONG, values.size(), Pack<std::uint32_t>(values, m_Layout.IsBigEndian));
      return;
    }
    std::string fractions;
    for (const double value : values)
    {
      fractions += Pack<std::uint32_t>({ std::round(value * 1e4), 1e4 }, m_Layout.IsBigEndian);
    }
    Add(tag, TIFF_RATIONAL, values.size(), fractions);
  }

  /** Points the link at that offset to this directory, and returns the offset of its own link. */
  std::size_t
  Finish(std::size_t link)
  {
    const auto count = static_cast<double>(m_Entries.size());
    m_File.replace(link, Word(0).size(), Word(m_File.size()));
    m_File += m_Layout.IsBigTiff ? Word(count) : Pack<std::uint16_t>({ count }, m_Layout.IsBigEndian);
    for (const auto & [tag, entry] : m_Entries)
    {
      m_File += entry;
    }
    m_File += Word(0);
    return m_File.size() - Word(0).size();
  }

private:
  const TiffBytes &          m_Layout;
  std::string &              m_File;
  std::map<int, std::string> m_Entries;
};
} // namespace

TiffDirectory
TiffDirectory::With(const std::map<int, std::vector<double>> & tags) const
{
  TiffDirectory changed{ tags, Chunks };
  changed.Tags.insert(Tags.begin(), Tags.end());
  return changed;
}

TiffDirectory
TiffDirectory::Holding(const std::vector<std::string> & chunks) const
{
  return { Tags, chunks };
}

TiffBytes
TiffBytes::Stack(std::size_t pages, const std::string & description)
{
  TiffBytes         stack{ {}, description };
  const std::string pixels = Pack<std::uint8_t>(Count(12 * pages));
  for (std::size_t page = 0; page < pages; ++page)
  {
    stack.Pages.push_back(TiffDirectory().Holding({ pixels.substr(12 * page, 12) }));
  }
  return stack;
}

std::string
TiffBytes::Write(const std::string & name) const
{
  std::string file = IsBigEndian ? "MM" : "II";
  file += Pack<std::uint16_t>(IsBigTiff ? std::vector<double>{ 43, 8, 0 } : std::vector<double>{ 42 }, IsBigEndian);
  std::size_t link = file.size();
  file.resize(2 * link);

  std::vector<TiffDirectory> listed;
  for (const TiffDirectory & page : Pages)
  {
    const bool                         isTiled = page.Tags.count(TIFFTAG_TILEWIDTH) > 0;
    std::map<int, std::vector<double>> places;
    for (const std::string & chunk : page.Chunks)
    {
      places[isTiled ? TIFFTAG_TILEOFFSETS : TIFFTAG_STRIPOFFSETS].push_back(file.size());
      places[isTiled ? TIFFTAG_TILEBYTECOUNTS : TIFFTAG_STRIPBYTECOUNTS].push_back(chunk.size());
      file += chunk;
    }
    listed.push_back(page.With(places));
  }
  listed.resize(ListsOnlyFirst ? 1 : listed.size());
  for (const TiffDirectory & page : listed)
  {
    DirectoryWriter directory(*this, file);
    if (&page == listed.data() && !Description.empty())
    {
      directory.Add(TIFFTAG_IMAGEDESCRIPTION, TIFF_ASCII, Description.size() + 1, Description + '\0');
    }
    for (const auto & [tag, values] : page.Tags)
    {
      directory.Add(tag, values);
    }
    link = directory.Finish(link);
  }
  Save(name, file);
  return name;
}
} // namespace itk::ocl::apps_test
