// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef test_registration_Batch_h
#define test_registration_Batch_h

#include "registration/ElastixProgram.h"

namespace test::registration
{
class Batch : public ElastixProgram
{
protected:
  Outcome
  RunTable(const std::string & table, const std::string & flags = "", const std::string & setup = "") const
  {
    Save("pairs.csv", table);
    return Elastix("-batch pairs.csv -p rigid.txt -out out " + flags, setup);
  }

  static std::vector<double>
  ParametersIn(const fs::path & folder)
  {
    return OclParameterMap::Read(folder / "TransformParameters.0.txt").GetNumbers("TransformParameters");
  }
};
} // namespace test::registration

#endif
