// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "pieces/InputFile.h"
#include "Subcommands.h"
#include "TransformOptions.h"
#include "TransformTask.h"

#include "cli/Progress.h"
#include "io/Frames.h"

namespace itk::ocl::apps
{
using namespace io;

namespace
{
struct Arguments
{
  std::vector<std::string> Files; ///< Any transforms, and then the output.
  TransformOptions         Transforms;
  std::string              Fixed;
  std::string              Moving;
};

/** Empty if there is no name. Adds the files that it reads to `inputs`. */
AnyGrid
ReadGrid(const std::string & name, PathList & inputs)
{
  if (name.empty())
  {
    return {};
  }
  const HostMemory memory(std::nullopt);
  InputFile        file(name, memory);
  file.RequireComplete(memory);
  const PathList parts = FilesOfImage(name);
  inputs.insert(inputs.end(), parts.begin(), parts.end());
  return file.GetHeader().Axes;
}

TransformTask
ReadTask(Arguments & arguments)
{
  TransformTask task;
  task.Output = arguments.Files.back();
  arguments.Transforms.TakeArguments({ arguments.Files.begin(), arguments.Files.end() - 1 });
  const AnyGrid    fixed = ReadGrid(arguments.Fixed, task.Inputs);
  const AnyGrid    moving = ReadGrid(arguments.Moving, task.Inputs);
  const Transforms transforms = arguments.Transforms.Read({ FrameGridOf(fixed), FrameGridOf(moving) });
  task.Transform = transforms.Composed;
  task.Inputs.insert(task.Inputs.end(), transforms.Files.begin(), transforms.Files.end());
  task.Grids.Fixed =
    fixed.empty() ? transforms.FixedGrid : FitFrameToTransform(fixed, task.GetDimension(), Quote(arguments.Fixed));
  task.Grids.Moving =
    moving.empty() ? moving : FitFrameToTransform(moving, task.GetDimension(), Quote(arguments.Moving));
  return task;
}

/** Adds a command of the form NAME T... OUT, whose result lies on the grid of the fixed or of the moving image. */
CLI::App &
AddCommand(CLI::App &                                         program,
           const std::string &                                name,
           const std::string &                                description,
           bool                                               isOnMovingGrid,
           const std::function<void(const TransformTask &)> & run)
{
  const auto arguments = std::make_shared<Arguments>();
  CLI::App & command = *program.add_subcommand(name, description);
  command.add_option("FILES", arguments->Files, "T... OUT: the transforms, as for --transform, and then the result")
    ->type_name("")
    ->required();
  command
    .add_option(isOnMovingGrid ? "--reference,--moving" : "--reference,--fixed",
                isOnMovingGrid ? arguments->Moving : arguments->Fixed,
                isOnMovingGrid
                  ? "The moving image, whose grid the result gets"
                  : "The fixed image, whose grid the result gets. Default: an elastix file's, or a field's")
    ->type_name("R");
  command
    .add_option(isOnMovingGrid ? "--fixed" : "--moving",
                isOnMovingGrid ? arguments->Fixed : arguments->Moving,
                "The other image, for a transform that needs it, as those of FSL do")
    ->type_name("IMAGE");
  arguments->Transforms.AddTo(command);
  command.callback([arguments, name, run] {
    const ProgressLine  progress(name);
    const TransformTask task = ReadTask(*arguments);
    NameInMemoryError("cannot make " + Quote(task.Output), [&] { run(task); });
  });
  return command;
}

void
AddInvertCommand(CLI::App & program)
{
  const auto errorFile = std::make_shared<std::string>();
  AddCommand(program,
             "invert",
             "Invert a transform: as a field, or exactly if it is linear and OUT is .tfm, .txt, .mat or .h5",
             true,
             [errorFile](const TransformTask & task) { RunInvert(task, *errorFile); })
    .add_option("--error", *errorFile, "Also write an image of each voxel's error, in physical units")
    ->type_name("IMAGE");
}

void
AddJacobianCommand(CLI::App & program)
{
  const auto          form = std::make_shared<JacobianForm>(JacobianForm::Determinant);
  CLI::App &          command = AddCommand(program,
                                  "jacobian",
                                  "Write a transform's Jacobian determinant, and find its folds",
                                  false,
                                  [form](const TransformTask & task) { RunJacobian(task, *form); });
  CLI::Option * const logarithm = command.add_flag_callback(
    "--log", [form] { *form = JacobianForm::Logarithm; }, "Write its natural logarithm instead");
  command
    .add_flag_callback(
      "--matrix", [form] { *form = JacobianForm::Matrix; }, "Write the whole matrix instead, row by row")
    ->excludes(logarithm);
}

void
AddPointsCommand(CLI::App & program)
{
  struct PointArguments : Arguments
  {
    std::string Input;
    std::string Output;
    std::string Space;
    bool        IsInverse{};
  };
  const auto arguments = std::make_shared<PointArguments>();
  CLI::App & command =
    *program.add_subcommand("points", "Move points from the fixed image to the moving image, or back");
  command.add_option("IN", arguments->Input, "A table, elastix's list, Slicer's .mrk.json or .fcsv, or a .vtk mesh")
    ->type_name("")
    ->required();
  command.add_option("OUT", arguments->Output, "The same file with its points moved")->type_name("")->required();
  arguments->Transforms.AddTo(command);
  command.get_option("--transform")->required();
  command.add_flag("--inverse", arguments->IsInverse, "Move points of the moving image to the fixed image");
  command.add_option("--space", arguments->Space, "That of a file that names none. Default: lps, or ras for .fcsv")
    ->type_name("NAME")
    ->transform(CLI::IsMember({ "lps", "ras" }, CLI::ignore_case));
  command.add_option("--fixed", arguments->Fixed, "The fixed image, for indices or a transform that needs it")
    ->type_name("IMAGE");
  command.add_option("--moving", arguments->Moving, "The same for the moving image")->type_name("IMAGE");
  command.callback([arguments] {
    arguments->Files = { arguments->Output };
    const TransformTask task = ReadTask(*arguments);
    const PointSpace    space = arguments->Space.empty()    ? PointSpace::Unknown
                                : arguments->Space == "ras" ? PointSpace::Ras
                                                            : PointSpace::Lps;
    NameInMemoryError("cannot move the points of " + Quote(arguments->Input), [&] {
      RunPoints(task, { arguments->Input, task.GetDimension(), space }, arguments->IsInverse);
    });
  });
}
} // namespace

void
AddTransformCommands(CLI::App & program)
{
  AddInvertCommand(program);
  AddCommand(
    program, "compose", "Join transforms: as a field, or exactly if OUT is .tfm, .txt, .mat or .h5", false, RunCompose);
  AddPointsCommand(program);
  AddJacobianCommand(program);
}
} // namespace itk::ocl::apps
