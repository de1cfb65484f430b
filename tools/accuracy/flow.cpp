#include "accuracy/flow.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "accuracy/reference.hpp"
#include "accuracy/studies.hpp"
#include "bake/baked_asset.hpp"
#include "bank/held_bank.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "geometry/axes.hpp"
#include "geometry/solids.hpp"
#include "import/import.hpp"

namespace aerobake::detail {
namespace {

enum FlowColumn : std::size_t {
  Id,
  Kind,
  MeshName,
  Flags,
  Direction,
  Speed,
  Quantity,
  Axis,
  About,
  Area,
  Length,
  Value
};

HeldBank bake_with_flags(const fs::path& mesh, std::string_view flags) {
  SettingValues values;
  const std::vector<std::string_view> words = split(flags, " ");
  for (std::size_t i = 0; i + 1 < words.size(); i += 2) values.emplace(words[i].substr(2), words[i + 1]);
  Settings settings;
  settings.apply(values);
  settings.split = Split::None;
  return HeldBank(within(
      mesh.string(), [&] { return bake_asset("body", plan_bodies(import_scene(mesh, {}), settings), settings).bank; }));
}

double number_in_row(std::string_view cell) {
  const std::optional<double> number = parse_number(cell);
  if (!number) fail("'{}' is no number; correct it", cell);
  return *number;
}

dvec3 vector_in_row(std::string_view cell) {
  const std::vector<std::string_view> parts = split(cell, ",");
  if (parts.size() != 3) fail("'{}' is not three numbers; correct it", cell);
  return {number_in_row(parts[0]), number_in_row(parts[1]), number_in_row(parts[2])};
}

double coefficient_of(const Body& body, const std::vector<std::string>& row) {
  const dvec3 direction = glm::normalize(vector_in_row(row[Direction]));
  const double speed = number_in_row(row[Speed]);
  const dvec3 about =
      row[About].find(',') != std::string::npos ? vector_in_row(row[About]) : widen(body.info().centroid);
  const Six load = wrench_of(body, {direction * speed, {}}, about) *
                   (2 / (double{air_density} * speed * speed * number_in_row(row[Area])));
  if (row[Quantity] == "Cd") return -glm::dot(load.linear, direction);
  return glm::dot(row[Quantity] == "Cl" ? load.linear : load.angular / number_in_row(row[Length]),
                  vector_in_row(row[Axis]));
}

}  // namespace

double FlowResult::error() const {
  return std::abs(predicted - value) / std::max(std::abs(value), quantity == "Cl" ? 0.2 : 0.05);
}

std::vector<FlowResult> run_flows(const fs::path& file, const std::vector<std::string>& kinds) {
  std::map<std::string, HeldBank> banks;
  std::vector<FlowResult> results;
  const std::string text = within(file.string(), [&] { return read_file(file); });
  for (const std::string_view line : split(text, "\r\n")) {
    std::vector<std::string> row(1);
    for (const char c : line) c == '\t' ? void(row.emplace_back()) : row.back().push_back(c);
    if (line[0] == '#' || row[Id] == "id") continue;
    if (row.size() <= Value) fail("{}: '{}' is no row of twelve columns; correct it", file.string(), line);
    if (!kinds.empty() && std::ranges::count(kinds, row[Kind]) == 0) continue;
    const std::string key = row[MeshName] + row[Flags];
    if (!banks.contains(key))
      banks.emplace(key, bake_with_flags(file.parent_path() / file.stem() / row[MeshName], row[Flags]));
    within(file.string(), [&] {
      results.push_back({row[Id], row[Kind], row[Quantity], number_in_row(row[Value]),
                         coefficient_of(banks.at(key).bank().body(0), row)});
    });
  }
  return results;
}

std::map<std::string, double> errors_by_kind(const std::vector<FlowResult>& results) {
  std::map<std::string, double> errors;
  for (const FlowResult& result : results)
    errors[result.kind] +=
        result.error() / static_cast<double>(std::ranges::count(results, result.kind, &FlowResult::kind));
  return errors;
}

double mean_flow_error(const std::vector<FlowResult>& results) {
  const std::map<std::string, double> errors = errors_by_kind(results);
  double mean = 0;
  for (const auto& [kind, error] : errors) mean += error / static_cast<double>(errors.size());
  return mean;
}

void study_flow(const std::vector<std::string>& arguments) {
  const std::vector<FlowResult> results = run_flows(arguments[0], {arguments.begin() + 1, arguments.end()});
  fmt::print("{:<32}{:>10}{:>10}{:>8}\n", "", "measured", "baked", "error");
  for (const FlowResult& result : results)
    fmt::print("{:<32}{:>10.4f}{:>10.4f}{:>7.0f}%\n", result.id, result.value, result.predicted, 100 * result.error());
  for (const auto& [kind, error] : errors_by_kind(results)) fmt::print("{:<52}{:>7.1f}%\n", kind, 100 * error);
  fmt::print("{:<52}{:>7.1f}%\n", "mean of the kinds", 100 * mean_flow_error(results));
}

}  // namespace aerobake::detail
