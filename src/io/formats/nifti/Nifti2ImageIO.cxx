// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/formats/nifti/Nifti2ImageIO.h"

#include "io/formats/nifti/NiftiGeometry.h"
#include "io/formats/nifti/NiftiPixels.h"

#include "itkMetaDataObject.h"

#include <fmt/format.h>

namespace itk::ocl::io
{
namespace
{
MetaDataDictionary
MakeDictionary(const nifti_image & header)
{
  MetaDataDictionary dictionary;
  const auto         add = [&dictionary](const char * key, const auto & value) {
    EncapsulateMetaData<std::string>(dictionary, key, fmt::format("{}", value));
  };
  add("intent_code", header.intent_code);
  add("intent_name", std::string(header.intent_name));
  add("intent_p1", header.intent_p1);
  add("intent_p2", header.intent_p2);
  add("intent_p3", header.intent_p3);
  add("descrip", std::string(header.descrip));
  add("qform_code", header.qform_code);
  add("sform_code", header.sform_code);
  add("srow_x", fmt::format("{}", fmt::join(header.sto_xyz.m[0], " ")));
  add("srow_y", fmt::format("{}", fmt::join(header.sto_xyz.m[1], " ")));
  add("srow_z", fmt::format("{}", fmt::join(header.sto_xyz.m[2], " ")));
  return dictionary;
}
} // namespace

struct Nifti2ImageIO::Source
{
  NiftiHeader Header;
  NiftiFiles  Files;
};

bool
Nifti2ImageIO::CanReadFile(const char * name)
{
  const std::optional<NiftiFiles> files = FindNiftiFiles(name);
  return files && HasNiftiHeader(files->Header);
}

void
Nifti2ImageIO::ReadImageInformation()
{
  const NiftiFiles files = FindNiftiFiles(m_FileName).value();
  m_Source = std::make_shared<Source>(Source{ ReadNiftiHeader(files), files });
  const nifti_image & header = *m_Source->Header;
  const PixelFormat   format = ReadNiftiFormat(header);
  DescribeImage(*this, ReadNiftiGrid(header), format);
  SetMetaDataDictionary(MakeDictionary(header));
}

void
Nifti2ImageIO::Read(void * buffer)
{
  GzipReader file(m_Source->Files.Pixels);
  ReadNiftiPixels(*m_Source->Header, file, GetBox(), static_cast<std::byte *>(buffer));
}

bool
Nifti2ImageIO::CanStreamRead()
{
  return m_Source && !GzipReader(m_Source->Files.Pixels).IsCompressed();
}

std::filesystem::path
Nifti2ImageIO::Decompress(const std::filesystem::path & folder) const
{
  const auto copy = [&folder](const std::filesystem::path & from, const char * name) {
    RawFile to(folder / name, RawFile::Create);
    GzipReader(from).CopyTo(to, 0);
    to.Close();
    return folder / name;
  };
  const NiftiFiles & files = m_Source->Files;
  if (files.Header == files.Pixels)
  {
    return copy(files.Pixels, "decompressed.nii");
  }
  copy(files.Pixels, "decompressed.img");
  return copy(files.Header, "decompressed.hdr");
}

bool
Nifti2ImageIO::CanWriteFile(const char * name)
{
  return NameNiftiFiles(name).has_value();
}

void
Nifti2ImageIO::WriteFrom(const PixelSource & pixels)
{
  const NiftiFiles  files = NameNiftiFiles(m_FileName).value();
  const NiftiHeader header = MakeNiftiHeader(GetGrid(), GetPixelFormat());
  StoreNiftiGrid(GetGrid(), *header);

  const bool        isOneFile = files.Header == files.Pixels;
  const std::string bytes = EncodeNiftiHeader(*header, isOneFile);
  GzipWriter        file(files.Pixels, files.IsCompressed);
  if (isOneFile)
  {
    file.Write(bytes.data(), bytes.size());
  }
  else
  {
    GzipWriter headerFile(files.Header, files.IsCompressed);
    headerFile.Write(bytes.data(), bytes.size());
    headerFile.Close();
  }
  WriteNiftiPixels(*header, file, pixels);
  file.Close();
}
} // namespace itk::ocl::io
