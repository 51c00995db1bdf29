// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_elastix_MapSource_h
#define OclImaging_elastix_MapSource_h

#include "itkOclParameterMap.h"
#include "registration/Options.h"

#include <algorithm>

namespace itk::ocl::elx
{
/** A parameter map, as the registration's components read it. */
class MapSource final : public reg::ParameterSource
{
public:
  MapSource(const OclParameterMap & map, std::vector<std::string> & warnings)
    : m_Map(map)
    , m_Warnings(warnings)
  {}

  std::size_t
  Count(const std::string & key) const override
  {
    return m_Map.Count(key);
  }

  double
  GetNumber(const std::string & key, std::size_t position) const override
  {
    return m_Map.GetNumber(key, {}, position);
  }

  std::int64_t
  GetInteger(const std::string & key, std::size_t position, std::int64_t least, std::int64_t most) const override
  {
    return m_Map.GetInteger(key, least, most, {}, position);
  }

  bool
  GetFlag(const std::string & key, std::size_t position) const override
  {
    return m_Map.GetBool(key, {}, position);
  }

  std::string
  GetChoice(const std::string & key, std::size_t position, const reg::Names & choices) const override
  {
    return m_Map.GetChoice(key, choices, {}, position);
  }

  [[noreturn]] void
  Fail(const std::string & key, const std::string & causeAndCure) const override
  {
    throw m_Map.MakeError(key, causeAndCure);
  }

  void
  Warn(const std::string & key, const std::string & text) const override
  {
    const std::string line = m_Map.MakeError(key, text).what();
    if (std::find(m_Warnings.begin(), m_Warnings.end(), line) == m_Warnings.end())
    {
      m_Warnings.push_back(line);
    }
  }

private:
  const OclParameterMap &    m_Map;
  std::vector<std::string> & m_Warnings;
};
} // namespace itk::ocl::elx

#endif
