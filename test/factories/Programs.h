// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef Programs_h
#define Programs_h

#include "StockCases.h"
#include "support/Resources.h"

#include <filesystem>

namespace test
{
/** Runs programs in an empty current folder, on the tests' device and with the log on. */
class OutsideProgramTest : public FactoryTest
{
protected:
  void
  SetUp() override;
  void
  TearDown() override;

  /** What a line of shell prints, on stdout and stderr. Expects that it succeeds, or that it fails. */
  static std::string
  Shell(const std::string & line, bool succeeds = true);

  /** The lines of a log that show the filter running on the device. */
  static int
  DeviceRuns(const std::string & log, const std::string & filter);

  /** The numbers that follow the label, up to a closing bracket. */
  static std::vector<double>
  NumbersAfter(const std::string & text, const std::string & label);

  static FloatVolume::Pointer
  ReadVolume(const std::string & file);

  /** Writes the ch2 brain as fixed.mha, and as moving.mha with its origin moved by Shift. */
  static void
  WriteBrainPair();

  static constexpr std::array<double, 3> Shift{ 6.5, -4.25, 3.5 };

private:
  std::filesystem::path m_Folder;
  std::filesystem::path m_PreviousFolder{ std::filesystem::current_path() };
};
} // namespace test

#endif
