// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef NewProcess_h
#define NewProcess_h

#include <functional>
#include <map>
#include <string>

namespace test
{
/** Runs the test again up to here in a new process, with more variables, because platforms and programs are
 * found once. The process must exit cleanly, and the report must match the regular expression. */
void
ExpectInNewProcess(const std::function<std::string()> &       report,
                   const std::string &                        pattern,
                   const std::map<std::string, std::string> & variables = {});

/** Runs a test of this program from the start, after a shell's assignments. Returns its status and all it printed. */
std::pair<int, std::string>
RunOwnTest(const std::string & test, const std::string & assignments);
} // namespace test

#endif
