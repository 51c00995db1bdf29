// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/formats/tiff/OmeXml.h"

#include "elastix/files/Words.h"
#include "io/Warnings.h"
#include "io/formats/tiff/TiffLimits.h"

#include <expat.h>
#include <fmt/format.h>

#include <memory>
#include <string_view>

namespace itk::ocl::io
{
namespace
{
/** Collects the few elements that matter. It knows them by their path, because annotations may hold any XML. */
struct Collector
{
  static constexpr int DepthOfUuid = 5;

  OmeDocument Document;
  bool        IsOme{};
  std::string Path;
  int         Depth{};
  std::size_t Entries{};
  XML_Parser  Parser{};

  void
  Start(std::string_view name, const XML_Char ** attributes)
  {
    name.remove_prefix(name.find(':') + 1);
    // An exception must not pass through expat.
    if (++Depth > TiffLimits::DescriptionDepth ||
        ((name == "Pixels" || name == "TiffData") && ++Entries > TiffLimits::DescriptionEntries))
    {
      XML_StopParser(Parser, XML_FALSE);
    }
    if (Depth > DepthOfUuid)
    {
      return;
    }
    Path.append("/").append(name);
    Fields fields;
    for (; *attributes; attributes += 2)
    {
      fields[attributes[0]] = attributes[1];
    }
    if (Path == "/OME")
    {
      IsOme = true;
      Document.Uuid = fields.GetText("UUID");
    }
    else if (Path == "/OME/BinaryOnly")
    {
      Document.CompanionFile = fields.GetText("MetadataFile");
    }
    else if (Path == "/OME/Image/Pixels")
    {
      Document.Series.push_back({ fields, {} });
    }
    else if (Path == "/OME/Image/Pixels/TiffData")
    {
      Document.Series.back().Runs.push_back({ fields, {}, {} });
    }
    else if (OmeRun * const run = FindRunOfUuid())
    {
      run->FileName = fields.GetText("FileName");
    }
  }

  void
  End()
  {
    if (OmeRun * const run = FindRunOfUuid())
    {
      run->Uuid = std::string(elx::Trim(run->Uuid));
    }
    if (Depth-- <= DepthOfUuid)
    {
      Path.erase(Path.rfind('/'));
    }
  }

  OmeRun *
  FindRunOfUuid()
  {
    return Path == "/OME/Image/Pixels/TiffData/UUID" ? &Document.Series.back().Runs.back() : nullptr;
  }
};

/** Returns the error, if there is one. */
std::string
Collect(std::string_view text, Collector & collector)
{
  const std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser(XML_ParserCreate(nullptr), XML_ParserFree);
  collector.Parser = parser.get();
  XML_SetUserData(parser.get(), &collector);
  XML_SetElementHandler(
    parser.get(),
    [](void * self, const XML_Char * name, const XML_Char ** attributes) {
      static_cast<Collector *>(self)->Start(name, attributes);
    },
    [](void * self, const XML_Char *) { static_cast<Collector *>(self)->End(); });
  XML_SetCharacterDataHandler(parser.get(), [](void * self, const XML_Char * letters, int count) {
    if (OmeRun * const run = static_cast<Collector *>(self)->FindRunOfUuid())
    {
      run->Uuid.append(letters, count);
    }
  });
  if (XML_Parse(parser.get(), text.data(), static_cast<int>(text.size()), 1) == XML_STATUS_OK)
  {
    return "";
  }
  if (XML_GetErrorCode(parser.get()) == XML_ERROR_ABORTED)
  {
    throw collector.Entries > TiffLimits::DescriptionEntries
      ? TiffLimitError::OfDescription(TiffLimits::DescriptionEntries, "elements Pixels and TiffData")
      : TiffLimitError::OfDescription(TiffLimits::DescriptionDepth, "levels of nesting");
  }
  return fmt::format(
    "line {}: {}", XML_GetCurrentLineNumber(parser.get()), XML_ErrorString(XML_GetErrorCode(parser.get())));
}
} // namespace

std::optional<OmeDocument>
ParseOmeXml(const std::string & text)
{
  if (text.find("<OME") == std::string::npos && text.find("<ome:OME") == std::string::npos)
  {
    return std::nullopt;
  }
  Collector collector;
  if (const std::string error = Collect(std::string_view(text).substr(text.find('<')), collector); !error.empty())
  {
    Warn("its OME-XML is malformed (" + error +
         "), so its spacing and axes are not known and its pages are read as slices; export it again");
    return std::nullopt;
  }
  return collector.IsOme ? std::optional(std::move(collector.Document)) : std::nullopt;
}
} // namespace itk::ocl::io
