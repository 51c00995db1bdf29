// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_transformix_ocl_ImageTasks_h
#define apps_transformix_ocl_ImageTasks_h

#include "cli/Flags.h"
#include "io/MovingImage.h"
#include "pieces/FilterFile.h"

namespace itk::ocl::apps
{
/** An image that transformix-ocl is to write. */
struct ImageTask
{
  /** At once if that fits the memory, and otherwise in pieces. It must replace none of `inputs`. */
  void
  Write(io::OutputFolder & folder, const io::PathList & inputs, const io::HostMemory & memory) const;

  std::string                Name;
  FileFilter                 Filter;
  std::shared_ptr<InputFile> Input{};
  io::AnyGrid                MovingGrid{}; ///< Of a frame of the input, as the transform sees it.

  /** Empty if the task must run in pieces. */
  std::function<io::AnyImage()> ComputeWhole{};
  std::function<void()>         AfterPieces{ [] {} };
};

/** The bytes that the user allows, if any. Throws CommandLineError if the flag's value is no size. */
std::optional<double>
ReadHostMemory(const Flags & flags);

/** The output grid, for work that cannot do without its size. */
io::AnyGrid
RequireOutputGrid(const OclTransformChain & chain);

/** Serves -def all, -jac and -jacmat. */
std::vector<ImageTask>
ListFieldTasks(const Flags & flags, const OclTransformChain & chain, const io::HostMemory & memory);

/** `suffix` follows the ResultImageName. The chain must outlive the task. */
ImageTask
MakeResampleTask(const Flags &                 flags,
                 const std::filesystem::path & file,
                 io::ImageContent              content,
                 const OclTransformChain &     chain,
                 const std::string &           suffix,
                 const io::HostMemory &        memory);
} // namespace itk::ocl::apps

#endif
