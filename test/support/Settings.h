// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef Settings_h
#define Settings_h

#include "support/Random.h"

#include "itkOclRuntime.h"

#include <gtest/gtest.h>

#include <functional>
#include <string>
#include <vector>

namespace test
{
/** Every test starts with fall-back forbidden, fresh counters and the environment's other settings. */
void
RestoreSettings();

/** The message of the itk::ExceptionObject that the action throws. Empty if it throws none. */
std::string
ErrorOf(const std::function<void()> & action);

/** Whether the text holds each of the parts. */
testing::AssertionResult
Mentions(const std::string & text, std::initializer_list<std::string> parts);

/** What the action sends to ITK's output window. */
std::vector<std::string>
WarningsOf(const std::function<void()> & action);

/** Whether the message refuses wide pixels on a device without double. Pixels that float can hold must work anywhere.
 */
bool
IsRightlyRefusedForDouble(const std::string & message);

/** Runs a check for each seed, with the host's memory shared and separate in turn, until one fails.
 * Every third seed gets a budget so small that most images go through in blocks. */
void
Sweep(int seeds, const std::function<void(Random &)> & check);
} // namespace test

#endif
