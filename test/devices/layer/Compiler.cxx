// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Takes from PoCL's compiler what the profile's lacks.

#include "Layer.h"

#include <cstring>
#include <sstream>

namespace test::devices
{
namespace
{
/** Makes the type and its vectors unknown. */
std::string
RemoveType(const std::string & type)
{
  std::string text;
  for (const char * width : { "", "2", "3", "4", "8", "16" })
  {
    text.append("#define ").append(type).append(width).append(" the_device_has_no_").append(type).append("\n");
  }
  return text;
}

/** What goes before each program's source. */
std::string
PreambleOf(const Profile & profile)
{
  // This stands in for -w, which would also silence the error below.
  std::string text = "#pragma clang diagnostic ignored \"-Weverything\"\n#undef cl_khr_fp16\n";
  for (const char * reserved : { "quad", "complex", "imaginary", "uniform", "pipe", "generic" })
  {
    // The specification reserves these words, and PoCL does not mind them.
    text.append("#define ").append(reserved).append(" is a reserved word\n");
  }
  if (!profile.hasDouble)
  {
    // The error is for a literal such as 0.5, which makes a sum of floats double.
    text += "#undef cl_khr_fp64\n#pragma clang diagnostic error \"-Wdouble-promotion\"\n" + RemoveType("double");
  }
  if (!profile.hasLongs)
  {
    text += RemoveType("long") + RemoveType("ulong");
  }
  if (!profile.hasLongAtomics)
  {
    text += "#undef cl_khr_int64_base_atomics\n#undef cl_khr_int64_extended_atomics\n";
    for (const char * name : { "add", "sub", "xchg", "inc", "dec", "cmpxchg", "min", "max", "and", "or", "xor" })
    {
      // These take only 32 bits.
      text.append("#undef atom_").append(name).append("\n#define atom_").append(name);
      text.append(" atomic_").append(name).append("\n");
    }
  }
  return text + (profile.buildsNothing ? "#error This driver builds nothing.\n" : "") + "#line 1\n";
}
} // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" cl_program
clCreateProgramWithSource(cl_context     context,
                          cl_uint        count,
                          const char **  parts,
                          const size_t * lengths,
                          cl_int *       status)
{
  std::string source = PreambleOf(ChosenProfile());
  for (cl_uint part = 0; part < count; ++part)
  {
    source.append(parts[part], lengths && lengths[part] > 0 ? lengths[part] : std::strlen(parts[part]));
  }
  const char * whole = source.c_str();
  return NEXT(clCreateProgramWithSource)(context, 1, &whole, nullptr, status);
}

extern "C" cl_int
clBuildProgram(cl_program           program,
               cl_uint              count,
               const cl_device_id * devices,
               const char *         options,
               void(CL_CALLBACK * notify)(cl_program, void *),
               void * data)
{
  const Profile & profile = ChosenProfile();
  if (!profile.hasCompiler)
  {
    return CL_COMPILER_NOT_AVAILABLE;
  }
  const std::string  prefix = "-cl-std=CL";
  std::string        language = "1.2";
  std::string        passed = profile.hasDenormals ? "" : "-cl-denorms-are-zero ";
  std::istringstream words(options ? options : "");
  for (std::string word; words >> word;)
  {
    if (word.rfind(prefix, 0) == 0)
    {
      language = word.substr(prefix.size());
    }
    else if (word != "-w")
    {
      passed += word + ' ';
    }
  }
  passed += "-cl-kernel-arg-info " + prefix + language;
  return language > profile.language ? CL_INVALID_BUILD_OPTIONS
                                     : NEXT(clBuildProgram)(program, count, devices, passed.c_str(), notify, data);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
} // namespace test::devices
