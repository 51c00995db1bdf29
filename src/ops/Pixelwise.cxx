// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "itkOclFormula.h"

#include "KernelSources.h"
#include "blocks/Launching.h"
#include "blocks/Scalars.h"
#include "runtime/Device.h"

#include <algorithm>

namespace itk::ocl
{
namespace
{
/** A formula that does not use it runs on wide integers where the device has no double. */
bool
UsesReal(const Formula & formula)
{
  const auto isReal = [](const Formula::Constant & constant) { return !constant.type; };
  return (formula.statements + formula.expression).find("Real") != std::string::npos ||
         std::any_of(formula.constants.begin(), formula.constants.end(), isReal);
}

/** Writes what Pixelwise.cl expects of the host, and sets the matching arguments. */
class FormulaKernel
{
public:
  FormulaKernel(Job & job, const Formula & formula, const Volumes & inputs, const Volume & output)
    : m_Job(job)
    , m_Formula(formula)
    , m_Inputs(inputs)
    , m_Output(output)
  {
    for (const Volume & input : inputs)
    {
      RequireScalarType(job, input);
      if (output.components % input.components != 0)
      {
        job.Refuse("an input is " + input.Describe() + " but the output is " + output.Describe() +
                   ". Give them the same number of components, or give the input one.");
      }
      if (UsesReal(formula) && m_Real != ScalarType::Float64)
      {
        m_Real = ChooseReal(job, input.type, output.type, formula.precision == Formula::Precision::Highest);
      }
    }
    for (const Formula::Constant & constant : formula.constants)
    {
      if (constant.values.empty() || (!constant.isTable && output.components % constant.values.size() != 0))
      {
        job.Refuse("the constant " + constant.name + " has " + std::to_string(constant.values.size()) +
                   " values, which does not suit " + output.Describe() + ". Give it one for each component.");
      }
      RequireScalarType(job, output.With(this->TypeOf(constant)));
      (constant.isTable ? m_Tables : constant.values.size() > 1 ? m_Components : m_Scalars).push_back(&constant);
    }
  }

  void
  Launch(const std::vector<std::string> & conditions, const Volume & totals) const
  {
    // An access of 16 bytes is the widest that GPUs have.
    std::size_t widest = SizeOf(m_Output.type);
    bool        repeats = false;
    for (const Volume & input : m_Inputs)
    {
      widest = std::max(widest, SizeOf(input.type));
      repeats = repeats || input.components != m_Output.components;
    }
    const auto run = static_cast<std::int64_t>(std::max<std::size_t>(16 / widest, 4));

    Defines defines = PixelDefines(m_Job, m_Output.With(m_Inputs.front().type), m_Output, m_Real);
    defines.Set("RUN", run).Set("REPEATS", repeats).Set("COUNTS", static_cast<std::int64_t>(conditions.size()));
    // A compiler narrows a division of floats in double to one in float, which it need not round correctly.
    if (m_Job.GetDevice().canRoundDivision)
    {
      defines.AddOption("-cl-fp32-correctly-rounded-divide-sqrt");
    }
    Kernel kernel(m_Job,
                  ProgramSource({ this->WriteSource(conditions).c_str(), kernels::Vectors, kernels::Pixelwise }),
                  "Pixelwise",
                  defines);

    kernel.SetArguments(FirstItem, m_Output, cl_long{ m_Output.ScalarCount() }, IfAny{ totals });
    for (const Volume & input : m_Inputs)
    {
      kernel.AddArgument(input);
    }
    for (const Formula::Constant * scalar : m_Scalars)
    {
      AddScalar(kernel, this->TypeOf(*scalar), scalar->values.front());
    }
    for (const Constants & list : { m_Components, m_Tables })
    {
      for (const Formula::Constant * table : list)
      {
        kernel.AddArgument(SendScalars(m_Job, this->TypeOf(*table), table->values.data(), table->values.size()));
      }
    }
    LaunchItems(kernel, DivideUp(m_Output.ScalarCount(), run), kernel.FitGroup(256), 64 * run);
  }

private:
  using Constants = std::vector<const Formula::Constant *>;

  ScalarType
  TypeOf(const Formula::Constant & constant) const
  {
    return constant.type.value_or(m_Real);
  }

  std::string
  NameInputAfter(char & letter) const
  {
    const auto hasLetter = [&letter](const Formula::Constant & one) { return one.name == std::string(1, letter); };
    do
    {
      ++letter;
    } while (std::any_of(m_Formula.constants.begin(), m_Formula.constants.end(), hasLetter));
    if (letter > 'z')
    {
      m_Job.Fail("a formula has only the letters a to z for its inputs. Divide it among several filters.");
    }
    return { letter };
  }

  std::string
  WriteSource(const std::vector<std::string> & conditions) const
  {
    // The results are then ITK's to the bit.
    std::string source = "#pragma OPENCL FP_CONTRACT OFF";
    std::string parameters;
    const auto  list = [&](ScalarType type, const std::string & name, std::size_t count, bool isTable) {
      source.append(" X(").append(NameOf(type)).append(", ").append(name);
      source.append(count > 0 ? ", " + std::to_string(count) : "").append(")");
      parameters.append(isTable ? ", global const " : ", ").append(NameOf(type)).append(isTable ? " * " : " ");
      parameters.append(name);
    };

    source += "\n#define INPUTS(X)";
    char letter = 'a' - 1;
    for (const Volume & input : m_Inputs)
    {
      list(input.type, this->NameInputAfter(letter), m_Output.components / input.components, false);
    }
    for (const auto & [macro, constants] :
         { std::pair("SCALARS", &m_Scalars), std::pair("COMPONENTS", &m_Components), std::pair("TABLES", &m_Tables) })
    {
      source.append("\n#define ").append(macro).append("(X)");
      for (const Formula::Constant * one : *constants)
      {
        list(this->TypeOf(*one), one->name, constants == &m_Components ? one->values.size() : 0, one->isTable);
      }
    }

    source += "\nINLINE Output Evaluate(uint * metConditions" + parameters + ")\n{\n#line 1 \"formula\"\n" +
              m_Formula.statements;
    for (std::size_t index = 0; index < conditions.size(); ++index)
    {
      source += "metConditions[" + std::to_string(index) + "] += (" + conditions[index] + ") ? 1 : 0;\n";
    }
    return source + "return CAST((" + m_Formula.expression + "\n));\n}\n";
  }

  Job &           m_Job;
  const Formula & m_Formula;
  const Volumes & m_Inputs;
  const Volume &  m_Output;
  ScalarType      m_Real{ ScalarType::Float32 };
  Constants       m_Scalars;
  Constants       m_Components;
  Constants       m_Tables;
};

void
LaunchAndCount(Job & job, const FormulaKernel & kernel, Tally & tally)
{
  std::vector<cl_uint> words(2 * tally.conditions.size());
  const Volume         totals = job.SendParameters(words.data(), ScalarType::UInt32, words.size());
  kernel.Launch(tally.conditions, totals);
  job.ReceiveParameters(totals, words.data());
  for (std::size_t index = 0; index < tally.counts.size(); ++index)
  {
    tally.counts[index] += words[2 * index] + (std::uint64_t{ words[2 * index + 1] } << 32);
  }
}
} // namespace

Formula &
Formula::With(Constant constant)
{
  const auto isNamesake = [&constant](const Constant & other) { return other.name == constant.name; };
  const auto old = std::find_if(constants.begin(), constants.end(), isNamesake);
  (old == constants.end() ? constants.emplace_back() : *old) = std::move(constant);
  return *this;
}

Pass
Pixelwise(const Layout & output, const Formula & formula, const std::vector<Source> & otherInputs, Tally * tally)
{
  Pass pass{ output, {} };
  pass.worksInPlace = true;
  for (const Source & other : otherInputs)
  {
    pass.otherInputs.push_back({ other });
  }
  pass.runOnAll = [formula, tally](Job & job, const Volumes & inputs, const Volumes & outputs) {
    const FormulaKernel kernel(job, formula, inputs, outputs.front());
    tally ? LaunchAndCount(job, kernel, *tally) : kernel.Launch({}, {});
  };

  std::uint64_t tableBytes = 0;
  for (const Formula::Constant & constant : formula.constants)
  {
    tableBytes += constant.isTable ? constant.values.size() * sizeof(double) : 0;
  }
  pass.scratchBytes = [tableBytes](const Job &, const Region &) { return tableBytes; };
  if (tally)
  {
    pass.startReduction = [tally] { tally->counts.assign(tally->conditions.size(), 0); };
  }
  return pass;
}
} // namespace itk::ocl
