// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclKernel_h
#define itkOclKernel_h

#include "itkOclJob.h"
#include "detail/itkOclOpenCL.h"

#include <type_traits>

/** \file
 * The opt-in header for filters that launch their own kernels. It alone brings in OpenCL's headers. */

namespace itk::ocl
{
/** The -D options that specialise a kernel's source. */
class Defines
{
public:
  Defines &
  Set(const std::string & name, const std::string & value)
  {
    m_Options += "-D " + name + '=' + value + ' ';
    return *this;
  }

  Defines &
  Set(const std::string & name, std::int64_t value)
  {
    return this->Set(name, std::to_string(value));
  }

  Defines &
  Set(const std::string & name, ScalarType type)
  {
    return this->Set(name, NameOf(type));
  }

  /** Any other option of the device's compiler. */
  Defines &
  AddOption(const std::string & option)
  {
    m_Options += option + ' ';
    return *this;
  }

  Defines &
  Append(const Defines & others)
  {
    m_Options += others.m_Options;
    return *this;
  }

  const std::string &
  GetOptions() const
  {
    return m_Options;
  }

private:
  std::string m_Options;
};

/** An argument that is a null pointer if the volume has no buffer. A driver spends time on each buffer of a launch. */
struct IfAny
{
  Volume volume;
};

/** Asks for a program that is compiled for one size of work group, which it gets as GROUP. That is the largest power
 * of two, up to the wish, that the device and the compiled kernel allow. */
struct FixedGroup
{
  std::size_t wish;
};

/** \class Kernel
 * \brief A kernel of a cached program, with checked arguments, that runs as part of a job.
 *
 * \code
 * ocl::Kernel kernel(execution, source, "Threshold", ocl::Defines().Set("PIXEL", input.type));
 * kernel.SetArguments(input, output, m_Level);
 * kernel.Launch(cl::NDRange(output.ScalarCount()));
 * \endcode
 *
 * An argument is a Volume, or a number, OpenCL vector or cl::Local of exactly the parameter's size.
 *
 * \ingroup OclImaging
 */
class OclImaging_EXPORT Kernel
{
public:
  Kernel(Job & job, const std::string & source, std::string name, const Defines & defines = {});

  Kernel(Job & job, const std::string & source, std::string name, const Defines & defines, FixedGroup group);

  /** Sets the arguments from the first onward. */
  template <typename... TArguments>
  void
  SetArguments(const TArguments &... arguments)
  {
    m_NextArgument = 0;
    this->AddArguments(arguments...);
  }

  /** Sets the next arguments. */
  template <typename... TArguments>
  void
  AddArguments(const TArguments &... arguments)
  {
    (this->AddArgument(arguments), ...);
  }

  /** Sets the next argument. Fails unless the volume's buffer is on this device and holds all its pixels. */
  void
  AddArgument(const Volume & volume);

  void
  AddArgument(const IfAny & optional);

  void
  AddArgument(const cl::LocalSpaceArg & local)
  {
    this->AddBytes(nullptr, local.size_);
  }

  template <typename TValue>
  void
  AddArgument(const TValue & value)
  {
    static_assert(std::is_trivially_copyable_v<TValue> && !std::is_pointer_v<TValue>,
                  "Pass a Volume or a plain value.");
    this->AddBytes(&value, sizeof(value));
  }

  /** Sets the next argument to numbers of a floating type known only at run time: a scalar, or a vector of 2 or 4. */
  void
  AddReals(ScalarType type, const std::vector<double> & values);

  /** The most work items that a one-dimensional group of this kernel may have. */
  std::size_t
  GetLargestGroup() const;

  /** The largest power of two, up to the wish, that a group of this kernel may have along the axis. */
  std::size_t
  FitGroup(std::size_t wish, unsigned int axis = 0) const;

  /** GROUP, for a kernel that was made with a FixedGroup. */
  std::size_t
  GetFixedGroup() const
  {
    return m_FixedGroup;
  }

  /** Queues so many groups of that size. */
  void
  LaunchGroups(std::size_t count);

  /** Queues the kernel. An empty range does nothing. */
  void
  Launch(const cl::NDRange & global,
         const cl::NDRange & local = cl::NullRange,
         const cl::NDRange & offset = cl::NullRange);

private:
  void
  Build(const std::string & source, const Defines & defines);

  void
  AddBytes(const void * value, std::size_t bytes);

  Job &       m_Job;
  std::string m_Name;
  cl::Kernel  m_Kernel;
  std::size_t m_LargestGroup{};
  std::size_t m_FixedGroup{ 1 };
  cl_uint     m_NextArgument{ 0 };
  /** Keeps the pool from handing out a buffer that a later launch still names. */
  std::vector<std::shared_ptr<Buffer>> m_Buffers;
};
} // namespace itk::ocl

#endif
