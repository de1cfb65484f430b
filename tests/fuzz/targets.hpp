// The fuzz targets, and the checks that they share. docs/architecture.md lists what each one demands.
#pragma once

#include <random>
#include <string>
#include <string_view>

#include "base/failure.hpp"
#include "bodies/plan.hpp"

namespace aerobake::detail {

void fuzz_bank(const std::string& bytes);
void fuzz_bodies(const std::string& bytes);
void fuzz_description(const std::string& bytes);
void fuzz_gltf(const std::string& bytes);
void fuzz_mesh(const std::string& bytes);
void fuzz_records(const std::string& bytes);
void fuzz_settings(const std::string& bytes);

/// Changes that keep an input well-formed. Each returns false to leave the change to libFuzzer.
bool mutate_bank(std::string& bytes, std::minstd_rand& random);
bool mutate_gltf(std::string& bytes, std::minstd_rand& random);
bool mutate_numbers(std::string& bytes, std::minstd_rand& random);

/// Aborts with `promise` unless it `holds`.
void require(bool holds, std::string_view promise);

/// Runs `work`, and says whether it succeeded. Any exception but a `Failure` that explains itself is a finding.
template <class Work>
bool succeeds(const Work& work) {
  try {
    work();
    return true;
  } catch (const Failure& failure) {
    const std::string_view message = failure.what();
    const bool explains =
        message.find("; ") != std::string_view::npos || message.find(" must ") != std::string_view::npos;
    require(explains, fmt::format("a refusal gives its remedy: {}", message));
    return false;
  }
}

/// So low that an input which the limits allow stays within libFuzzer's own bounds on time and memory.
constexpr ImportLimits fuzz_limits = {.file_size = 1 << 16, .triangles = 5000, .depth = 32};

void check_scene(const Scene& scene);
/// Plans the bodies, and checks the plan.
void check_planning(Scene scene, const Settings& settings);

}  // namespace aerobake::detail
