// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "support/NewProcess.h"

#include <gtest/gtest.h>

#include <optional>

namespace test
{
void
ExpectInNewProcess(const std::function<std::string()> &       report,
                   const std::string &                        pattern,
                   const std::map<std::string, std::string> & variables)
{
  testing::GTEST_FLAG(death_test_style) = "threadsafe";
  std::map<std::string, std::optional<std::string>> previous;
  for (const auto & [name, value] : variables)
  {
    const char * const old = std::getenv(name.c_str());
    previous[name] = old ? std::optional<std::string>(old) : std::nullopt;
    setenv(name.c_str(), value.c_str(), 1);
  }
  EXPECT_EXIT(
    {
      std::cerr << report();
      std::exit(0);
    },
    testing::ExitedWithCode(0),
    pattern);
  for (const auto & [name, value] : previous)
  {
    value ? setenv(name.c_str(), value->c_str(), 1) : unsetenv(name.c_str());
  }
}

std::pair<int, std::string>
RunOwnTest(const std::string & test, const std::string & assignments)
{
  const std::string command = "GTEST_TOTAL_SHARDS=1 GTEST_SHARD_INDEX=0 " + assignments + " '" +
                              testing::internal::GetArgvs().front() + "' --gtest_filter=" + test + " 2>&1";
  FILE * const pipe = popen(command.c_str(), "r");
  std::string  output;
  for (int letter = 0; pipe && (letter = std::fgetc(pipe)) != EOF;)
  {
    output += static_cast<char>(letter);
  }
  return { pipe ? pclose(pipe) : -1, output };
}
} // namespace test
