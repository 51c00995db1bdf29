// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "ProgramTest.h"
#include "StockItk.h"

namespace itk::ocl::apps_test
{
using BadInput = ProgramTest;

TEST_F(BadInput, MissingEmptyOrNotAnImage)
{
  Save("empty.nii", "");
  Save("notes.txt", "Not an image.\n");
  Save("notes.png", "Not an image.\n");
  std::filesystem::create_directory("folder");
  WriteNoise("five.mha", { 2, 2, 2, 2, 2 });
  for (const auto & [input, cause] :
       std::map<std::string, std::string>{ { "absent.mha", "No such file" },
                                           { "empty.nii", "the file is empty" },
                                           { "notes.txt", "ITK does not recognise it" },
                                           { "notes.png", "ITK does not recognise it" },
                                           { "folder", "it is a folder that holds no DICOM" },
                                           { "five.mha", "it has 5 dimensions" } })
  {
    const std::string message = std::string("cannot read '").append(input).append("': ").append(cause);
    ExpectRefusal("smooth " + input + " out.mha --sigma 1", message);
    ExpectRefusal("pyramid " + input + " out --levels 2", message);
  }
}

TEST_F(BadInput, TruncatedInEachFormat)
{
  WriteNoise("noise.mha", { 80, 64 });
  for (const std::string name : { "a.mha",
                                  "zipped.mha",
                                  "a.nrrd",
                                  "zipped.nrrd",
                                  "a.nii",
                                  "b.nii.gz",
                                  "a.vtk",
                                  "a.gipl",
                                  "a.png",
                                  "a.tif",
                                  "a.bmp",
                                  "a.jpg",
                                  "a.dcm" })
  {
    ConvertWithItk("noise.mha", name, name.front() == 'z');
    const std::string whole = Load(name);
    for (const std::size_t kept : { std::size_t{ 40 }, whole.size() / 2, whole.size() - 40 })
    {
      SCOPED_TRACE(kept);
      Save(name, whole.substr(0, kept));
      ExpectRefusal("smooth " + name + " out.mha --sigma 1", "truncated");
    }
  }
}

TEST_F(BadInput, DataFileShortOrMissing)
{
  WriteNoise("noise.mha", { 20, 16 });
  for (const std::string header : { "a.mhd", "a.nhdr" })
  {
    ConvertWithItk("noise.mha", header);
    std::filesystem::resize_file("a.raw", 20 * 16 - 1);
    ExpectRefusal("smooth " + header + " out.mha --sigma 1", "truncated");
    std::filesystem::remove("a.raw");
    ExpectRefusal("smooth " + header + " out.mha --sigma 1", "its data file 'a.raw' is missing");
  }
}

TEST_F(BadInput, ANumberedDataFileIsMissing)
{
  for (const char * name : { "s1.raw", "s3.raw", "s4.raw" })
  {
    Save(name, "ab");
  }
  Save("a.mhd", "NDims = 3\nDimSize = 2 1 3\nElementType = MET_UCHAR\nElementDataFile = s%d.raw 1 4 1\n");
  ExpectRefusal("smooth a.mhd out.mha --sigma 0", "truncated");
}

TEST_F(BadInput, MalformedField)
{
  Save("a.raw", std::string(64, 'x'));
  for (const auto & [field, cause] :
       std::map<std::string, std::string>{ { "ElementSpacing = 1 2,5", "line 3: ElementSpacing needs 2 numbers" },
                                           { "Offset = 1", "line 3: Offset needs 2 numbers" },
                                           { "ElementSpacing 1 2", "line 3: it has no '='" },
                                           { "ElementSpacing = 1 0", "axis 1 has no valid size, spacing or origin" },
                                           { "TransformMatrix = 1 1 1 1", "direction matrix has no inverse" } })
  {
    Save("a.mhd", "NDims = 2\nDimSize = 8 8\n" + field + "\nElementType = MET_UCHAR\nElementDataFile = a.raw\n");
    ExpectRefusal("smooth a.mhd out.mha --sigma 1", cause);
  }
}
} // namespace itk::ocl::apps_test
