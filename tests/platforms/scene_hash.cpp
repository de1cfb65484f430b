// Prints the scene's hash on each SIMD path that this build and this processor have, and fails unless each is the one
// in HASH_FILE. With --renew, the paths must agree with each other, and the file is written.
// usage: aerobake_scene_hash BANK HASH_FILE [--renew]
#include <cinttypes>
#include <cstdio>
#include <cstring>

#include "scene.hpp"
#include "simd_paths.hpp"

namespace {

std::string hex(std::uint64_t value) {
  char text[17];
  std::snprintf(text, sizeof text, "%016" PRIx64, value);
  return text;
}

std::string read_file(const char* path) {
  std::FILE* file = std::fopen(path, "rb");
  if (file == nullptr) scene::fail(std::string(path) + " cannot be opened");
  std::string bytes;
  char block[4096];
  while (std::feof(file) == 0 && std::ferror(file) == 0) bytes.append(block, std::fread(block, 1, sizeof block, file));
  std::fclose(file);
  return bytes;
}

bool write_line(const char* path, const std::string& line) {
  std::FILE* file = std::fopen(path, "wb");
  if (file == nullptr) return false;
  const bool written = std::fprintf(file, "%s\n", line.c_str()) > 0;
  return std::fclose(file) == 0 && written;
}

/// An empty `expected` becomes the first path's hash.
bool paths_give(const aerobake::Bank& bank, std::string& expected) {
  const std::string air = "-" + hex(scene::hash_air(bank));
  bool agree = true;
  for (const auto& [path, name] : scene::simd_paths) {
    if (!aerobake::is_available(path)) continue;
    const std::string hash = hex(scene::hash_tornado(bank, path)) + "-" + hex(scene::hash_extremes(bank, path)) + air;
    std::printf("%s %s\n", hash.c_str(), name);
    if (expected.empty()) expected = hash;
    agree = agree && hash == expected;
  }
  return agree;
}

}  // namespace

int main(int argc, char** argv) {
  const bool renew = argc == 4 && std::string(argv[3]) == "--renew";
  scene::require(argc == 3 || renew, "the arguments are BANK HASH_FILE [--renew]");
  const std::string bytes = read_file(argv[1]);
  std::vector<std::uint64_t> aligned(bytes.size() / 8 + 1);
  std::memcpy(aligned.data(), bytes.data(), bytes.size());
  aerobake::Bank bank;
  scene::require_ok(bank.open(aligned.data(), bytes.size()));

  std::string golden;
  if (renew) {
    scene::require(paths_give(bank, golden), "the paths agree");
    scene::require(write_line(argv[2], golden), "the hash file was written");
    return 0;
  }
  golden = read_file(argv[2]);
  golden.erase(golden.find_last_not_of("\r\n") + 1);
  scene::require(!golden.empty(), "the hash file holds a hash");
  scene::require(paths_give(bank, golden),
                 "every hash is " + golden + ". If results are meant to change, build the target renew_golden_hash.");
  return 0;
}
