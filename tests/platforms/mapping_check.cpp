// Checks MappedBank against the platform's file system. It needs no test library, so that it cross-compiles.
// usage: aerobake_mapping_check BANK SCRATCH_FOLDER
#if defined(_WIN32)
// First, as in many games, so that its macros reach the public headers.
#include <windows.h>
#endif

#include <cstdio>
#include <filesystem>
#include <fstream>
#include <iterator>

#include "aerobake/aerobake.h"
#include "scene.hpp"

namespace {

namespace fs = std::filesystem;
using aerobake::Status;
using scene::require;

/// The path by which this program, and not the runtime, reaches a file.
fs::path native(const std::string& utf8) {
#if defined(_WIN32)
  return L"\\\\?\\" + fs::absolute(fs::u8path(utf8)).make_preferred().native();
#else
  return utf8;
#endif
}

void make_folder(const std::string& name) {
#if defined(_WIN32)
  require(CreateDirectoryW(native(name).c_str(), nullptr) != 0, name + " was made");
#else
  fs::create_directory(name);
#endif
}

void write_file(const std::string& name, const std::string& bytes) {
  std::ofstream file(native(name), std::ios::binary);
  require(static_cast<bool>(file << bytes << std::flush), name + " was written");
}

void expect_open(const std::string& name, Status expected) {
  aerobake::MappedBank file;
  const Status status = file.open(name.c_str());
  require(status == expected, "'" + name + "' gives: " + describe(expected) + "\nIt gives: " + describe(status));
  require((file.bank().body_count() > 0) == (status == Status::Ok), name + " has bodies only if it opened");
}

void check_names(const std::string& bank) {
  // Latin-1, Cyrillic, Japanese, and a character that takes two units of UTF-16.
  make_folder("données вихрь");
  for (const std::string name : {"plain.aero", "größe.aero", "données вихрь/竜巻 🌪.aero"}) {
    write_file(name, bank);
    expect_open(name, Status::Ok);
    expect_open(fs::absolute(fs::u8path(name)).u8string(), Status::Ok);
  }
  expect_open(
      "gr\xF6\xDF"
      "e.aero",
      Status::CannotOpenFile);

  // Longer than Windows's MAX_PATH of 260.
  std::string deep = ".";
  for (int level = 0; level < 4; ++level) make_folder(deep += "/" + std::string(90, 'd'));
  write_file(deep + "/ü.aero", bank);
  expect_open(deep + "/ü.aero", Status::Ok);
  expect_open(deep + "/../" + std::string(90, 'd') + "/ü.aero", Status::Ok);
  expect_open(std::string(40000, 'x'), Status::CannotOpenFile);
#if defined(_WIN32)
  expect_open("données вихрь\\竜巻 🌪.aero", Status::Ok);
  expect_open(native(deep + "/ü.aero").u8string(), Status::Ok);
  expect_open("NUL", Status::CannotOpenFile);
#endif
}

void check_refusals(const std::string& bank) {
  write_file("empty.aero", "");
  write_file("cut.aero", bank.substr(0, bank.size() - 8));
  make_folder("folder.aero");
  expect_open("empty.aero", Status::NotABank);
  expect_open("cut.aero", Status::Truncated);
  expect_open("folder.aero", Status::CannotOpenFile);
  expect_open("missing.aero", Status::CannotOpenFile);
  expect_open("", Status::CannotOpenFile);
}

void check_swap(const std::string& bank) {
  write_file("live.aero", bank);
  aerobake::MappedBank file;
  scene::require_ok(file.open("live.aero"));
  expect_open("live.aero", Status::Ok);
  const std::string name = file.bank().body(0).name();

  // Windows may refuse to replace a mapped file, but lets it be moved aside.
  fs::rename("live.aero", "old.aero");
  write_file("live.aero", "not a bank");
  require(file.open("live.aero") == Status::NotABank, "the new file is read");
  require(file.bank().find(name).index() == 0, "the old mapping outlives a rename and a failed open");

  file = {};
  write_file("old.aero", "Windows lets this be written only once it is unmapped");
}

}  // namespace

int main(int argc, char** argv) try {
  require(argc == 3, "the arguments are BANK SCRATCH_FOLDER");
  std::ifstream file(argv[1], std::ios::binary);
  const std::string bank(std::istreambuf_iterator<char>(file), {});
  const fs::path scratch = fs::path(argv[2]) / "mapped-files";
  fs::remove_all(scratch);
  fs::create_directories(scratch);
  fs::current_path(scratch);
  check_names(bank);
  check_refusals(bank);
  check_swap(bank);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  return 1;
}
