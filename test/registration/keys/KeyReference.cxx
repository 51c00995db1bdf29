// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Prints docs/reference/elastix-keys.md from the table of keys. With that file as its argument, it fails if they
// differ.

#include "elastix/components/KeyTable.h"

#include <cctype>
#include <fstream>
#include <iostream>
#include <sstream>

namespace
{
using namespace itk::ocl::elx;

constexpr const char * introduction = R"(# elastix's keys

<!-- Generated from the tables in src/elastix/components. To renew it: build/bin/OclImagingKeyReference > this file -->

These are the keys that `elastix-ocl` and `OclRegistrationMethod` know in a parameter file. Any other key gets a warning
that names the nearest, and any other component is an error. [Registration](registration.md) lists the differences from
elastix.

Most keys may have a value for each level. A component's key may start with its label, which is its kind and its number:
`Metric1NumberOfHistogramBins` overrides `NumberOfHistogramBins` for the second metric.
)";

std::string
AsCode(std::string_view names)
{
  std::string code;
  for (const std::string & name : SplitNames(names))
  {
    code += (code.empty() ? "`" : ", `") + name + '`';
  }
  return code;
}

void
WriteKeys(std::ostream & page, const Keys & keys)
{
  page << (keys.empty() ? "" : "\n| Key | Default | Meaning |\n|---|---|---|\n");
  for (const Key & key : keys)
  {
    page << "| " << AsCode(key.names) << " | " << AsCode(key.defaultValue) << " | " << key.meaning << " |\n";
  }
}

void
WriteUnusedKeys(std::ostream & page, bool areRefused)
{
  page << "\n| Keys | " << (areRefused ? "Error" : "Warning") << " | Reason |\n|---|---|---|\n";
  for (const UnusedKeys & keys : GetUnusedKeys())
  {
    if (keys.isRefused == areRefused)
    {
      std::string reason(keys.reason);
      reason[0] = reason.rfind("elastix", 0) == 0 ? reason[0] : static_cast<char>(std::toupper(reason[0]));
      const std::string when = keys.harmlessValue.empty()              ? "Never"
                               : keys.harmlessValue == NoHarmlessValue ? "Always"
                                                                       : "Unless " + AsCode(keys.harmlessValue);
      page << "| " << AsCode(keys.names) << " | " << when << " | " << reason << ". |\n";
    }
  }
}

std::string
MakePage()
{
  std::ostringstream page;
  page << introduction;
  for (const KeySection & section : GetKeySections())
  {
    page << "\n## " << section.title << '\n';
    WriteKeys(page, section.keys);
    for (const Component & component : section.components)
    {
      page << "\n### " << AsCode(component.names) << "\n\n" << component.meaning << '\n';
      WriteKeys(page, component.keys);
    }
  }
  page << "\n## Keys without effect\n";
  WriteUnusedKeys(page, false);
  page << "\n## Refused keys\n";
  WriteUnusedKeys(page, true);
  return page.str();
}
} // namespace

int
main(int argc, char ** argv)
{
  if (argc < 2)
  {
    std::cout << MakePage();
    return 0;
  }
  std::ostringstream written;
  written << std::ifstream(argv[1]).rdbuf();
  if (written.str() != MakePage())
  {
    std::cerr << argv[1] << " is missing or out of date. Run: " << argv[0] << " > " << argv[1] << '\n';
    return 1;
  }
  return 0;
}
