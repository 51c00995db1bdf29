// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "QualityFile.h"

#include <nlohmann/json.hpp>

#include <fstream>
#include <regex>

namespace itk::ocl::apps
{
namespace
{
using Json = nlohmann::ordered_json;

constexpr std::uintmax_t MostBytes = 1 << 24;
} // namespace

std::string
FormatQualityFile(const Flags & flags, const DenseOptions & options, const RunSummary & run)
{
  const OclRegistrationQuality & quality = run.Quality;
  Json                           file;
  file["version"] = 1;
  file["fixed"] = flags.Get("-f");
  file["moving"] = flags.Get("-m");
  file["model"] = ModelNames.at(static_cast<std::size_t>(options.model));
  file["metric"] = MetricNames.at(static_cast<std::size_t>(options.metric));
  file["smoothness"] = options.smoothness;
  file["effort"] = options.effort;
  file["device"] = run.Device;
  file["similarity"] = { { "before", quality.SimilarityBefore },
                         { "after_linear", quality.SimilarityAfterLinear },
                         { "after", quality.SimilarityAfter } };
  file["jacobian"] = { { "min", quality.LeastJacobian }, { "max", quality.GreatestJacobian } };
  file["inverse_error_voxels"] = { { "mean", quality.MeanRoundTrip }, { "max", quality.GreatestRoundTrip } };
  file["overlap"] = quality.Overlap;
  file["seconds"] = { { "start", quality.StartSeconds },
                      { "linear", quality.LinearSeconds },
                      { "dense", quality.DenseSeconds },
                      { "inverse", quality.InverseSeconds },
                      { "total", run.TotalSeconds } };
  file["warnings"] = quality.Warnings;
  file["results"] = std::vector<std::string>(run.Results.begin(), run.Results.end());
  return file.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

io::PathList
ReadResultNames(const std::filesystem::path & file)
{
  if (std::error_code missing; std::filesystem::file_size(file, missing) > MostBytes)
  {
    return {};
  }
  const Json contents = Json::parse(std::ifstream(file), nullptr, false);
  if (!contents.contains("results"))
  {
    return {};
  }
  // An edited list must not have other files removed.
  const std::regex ownName(R"((warped|labels|forward|inverse)\d*\.[\w.]+(/slice\d+\.dcm)?)");
  io::PathList     names;
  for (const Json & name : contents["results"])
  {
    if (const auto * text = name.get_ptr<const std::string *>();
        text && text->size() < 256 && std::regex_match(*text, ownName))
    {
      names.emplace_back(*text);
    }
  }
  return names;
}
} // namespace itk::ocl::apps
