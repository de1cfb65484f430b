#include "cli/arguments.hpp"

#include <algorithm>

#include "aerobake/inspect.hpp"
#include "base/bounded_read.hpp"
#include "base/failure.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "batch/inputs.hpp"
#include "bodies/engine_names.hpp"
#include "import/scene_builder.hpp"
#include "system/process.hpp"

namespace aerobake::detail {

std::vector<double> numbers_in(const char* option, const std::string& text, std::size_t count, Sign sign) {
  std::vector<double> values;
  bool sound = true;
  for (const std::string_view word : split(text, ", ")) {
    const double value = values.emplace_back(parse_number(word).value_or(std::nan("")));
    sound = sound && std::abs(value) < 1e30 &&
            (sign == Sign::Any || value > 0 || (sign == Sign::NotNegative && value == 0));
  }
  if (sound && values.size() == count) return values;
  fail<Fault::Usage>("{}: '{}' will not do; give {}{}", option, text,
                     count == 1 ? "a number" : fmt::format("{} numbers with commas between them", count),
                     sign == Sign::Any        ? ""
                     : sign == Sign::Positive ? ", above zero"
                                              : ", zero or more");
}

double number_or(const char* option, const OptionalText& text, double fallback, Sign sign) {
  return text ? numbers_in(option, *text, 1, sign)[0] : fallback;
}

dvec3 vector_or(const char* option, const OptionalText& text, const dvec3& fallback, Sign sign) {
  if (!text) return fallback;
  const std::vector<double> values = numbers_in(option, *text, 3, sign);
  return {values[0], values[1], values[2]};
}

void check_output_path(const char* option, const std::string& path, OutputKind kind) {
  constexpr const char* examples[] = {"props.aero", "report.json", "props.d", "report.html"};
  const char* example = examples[static_cast<int>(kind)];
  if (path.empty()) fail<Fault::Usage>("{} is empty; name a file, such as {}", option, example);
  if (is_source_file(path) || fs::path(path).extension() == ".toml" || (kind != OutputKind::Bank && is_bank_path(path)))
    fail<Fault::Usage>(
        "{}: '{}' is named like a bank or a source, and could replace one; name it otherwise, such as {}", option, path,
        example);
  within(option, [&] { check_replaceable(path, kind); });
}

MappedBank open_bank(const std::string& path) {
  if (const std::uint64_t size = size_of_file(path).value_or(0); size > std::uint64_t{2} << 30)
    fail(
        "{}: this is not an aerobake bank (it has {}, and a bank at most 2 GiB); pass a file that `aerobake bake` "
        "wrote",
        path, format_bytes(size));
  MappedBank mapped;
  const Status status = mapped.open(path.c_str());
  if (status == Status::Ok) return mapped;
  within(path, [&] {
    // Reading the file's start tells a missing one from an unreadable one, and finds an LFS pointer.
    if (status == Status::CannotOpenFile || status == Status::NotABank) refuse_lfs_pointer(read_head(path, 256));
    throw Failure(status == Status::CannotMapFile ? Fault::Io : Fault::Input, describe(status));
  });
  return mapped;
}

WindField wind_of(const Bank& bank, const std::string& path) {
  if (wind_count(bank) == 0) fail("{}: the bank has no wind volumes; bake a *.aero.toml that describes some", path);
  WindField field;
  if (const Status status = field.add_bank(bank); status != Status::Ok) fail("{}: {}", path, describe(status));
  return field;
}

Body choose_body(const Bank& bank, const std::string& path, const OptionalText& name) {
  if (bank.body_count() == 0) fail("{}: the bank has no bodies; bake a mesh into it", path);
  const auto has_role = [&](std::string_view body, Role role) {
    return inspect_body(bank, bank.find(body).index()).role == role;
  };
  std::vector<std::string_view> names;
  names.reserve(bank.body_count());
  for (std::uint32_t i = 0; i < bank.body_count(); ++i) names.emplace_back(bank.body(i).name());
  if (!name) {
    // A whole's name starts those of its pieces and nodes, so it is first.
    if (std::none_of(names.begin() + 1, names.end(),
                     [&](std::string_view other) { return has_role(other, Role::Whole); }))
      return bank.body(0);
    fail<Fault::Usage>("{}: the bank has {} bodies; choose one with --body, such as --body '{}'", path,
                       bank.body_count(), names[0]);
  }
  if (const Body body = bank.find(*name)) return body;

  std::vector<std::string_view> ends;
  std::ranges::copy_if(names, std::back_inserter(ends),
                       [&](std::string_view whole) { return whole.ends_with("/" + *name); });
  if (ends.size() > 1) std::erase_if(ends, [&](std::string_view whole) { return has_role(whole, Role::Node); });
  if (ends.size() == 1) return bank.find(ends[0]);

  // Names are compared without their files', or the shortest would always be nearest.
  const auto node_of = [](std::string_view whole) { return whole.substr(whole.rfind('/') + 1); };
  std::vector<std::string_view> nodes;
  for (const std::string_view whole : names) {
    nodes.push_back(node_of(whole));
    for (const auto& [engine, word] : {std::pair(Names::Godot, "godot"), {Names::Unreal, "unreal"}}) {
      if (nodes.back() == node_of(*name) || engine_name(nodes.back(), engine) != node_of(*name)) continue;
      fail("{}: no body is named '{}'; did you mean '{}'? Bake with --names {} for the engine's own names", path, *name,
           whole, word);
    }
  }
  const std::string_view node = nearest(node_of(*name), nodes);
  std::erase_if(names, [&](std::string_view whole) { return node_of(whole) != node; });
  fail("{}: no body is named '{}'; did you mean '{}'?", path, *name, nearest(*name, names));
}

std::vector<std::string> worker_command() { return {own_program().string(), worker_argument}; }

Option bank_option(OptionalText& target) { return {"bank", &target, "BANK", "A baked .aero file", true}; }

Option body_option(OptionalText& target) {
  return {"--body", &target, "NAME",
          "The body's name, or its unique end; may be left out where the bank has one body or one whole"};
}

}  // namespace aerobake::detail
