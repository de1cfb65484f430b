// The values of options, and the banks and bodies that they name.
#pragma once

#include "aerobake/wind.hpp"
#include "batch/output_kinds.hpp"
#include "cli/command.hpp"
#include "geometry/mesh.hpp"

namespace aerobake::detail {

enum class Sign { Any, NotNegative, Positive };

/// Each fails as wrong usage, naming the option.
std::vector<double> numbers_in(const char* option, const std::string& text, std::size_t count, Sign sign = Sign::Any);
double number_or(const char* option, const OptionalText& text, double fallback, Sign sign = Sign::Any);
dvec3 vector_or(const char* option, const OptionalText& text, const dvec3& fallback, Sign sign = Sign::Any);

/// Fails as wrong usage if an output would replace a file of another kind, or is named like one.
void check_output_path(const char* option, const std::string& path, OutputKind kind);

/// Fails with the file's name and the loader's cause.
MappedBank open_bank(const std::string& path);

/// All of a bank's wind volumes. Fails if it has none.
WindField wind_of(const Bank& bank, const std::string& path);

/// The named body, the only one whose name ends so after a slash, or the only one of all. A wrong name is answered with
/// the nearest.
Body choose_body(const Bank& bank, const std::string& path, const OptionalText& name);

/// The argument with which the baker starts itself as an import worker.
constexpr const char* worker_argument = "--import-worker";
/// Starts this very program as one.
std::vector<std::string> worker_command();

Option bank_option(OptionalText& target);
Option body_option(OptionalText& target);

}  // namespace aerobake::detail
