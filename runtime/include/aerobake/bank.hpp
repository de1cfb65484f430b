#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "aerobake/body.hpp"
#include "aerobake/status.hpp"

namespace aerobake {

/// The newest bank format that this runtime reads. It reads every older one too.
inline constexpr std::uint32_t format_version = 3;

/// A bank's first byte must lie at a multiple of this.
inline constexpr std::size_t bank_alignment = 8;

/// A game's axes, as `--axes` gives them: for each, the authored axis (1 = x, 2 = y, 3 = z), negative if flipped.
using Axes = std::array<std::int8_t, 3>;
inline constexpr Axes y_up_axes = {1, 2, 3};

struct OpenOptions {
  /// Turn off for data that something else has verified. All checks that keep sampling safe still run.
  bool verify_checksum = true;
};

/// A read-only view of a baked bank. It owns nothing and is cheap to copy; any number of threads may use
/// it at once. The default view is an empty bank.
class Bank {
 public:
  /// Checks `size` bytes and views them in place. They must stay unchanged while the view, or any handle
  /// from it, is in use. On failure the view is left as it was.
  [[nodiscard]] Status open(const void* bytes, std::size_t size, const OpenOptions& options = {});

  std::uint32_t body_count() const;
  /// Bodies are sorted by name. An index out of range gives no body.
  Body body(std::uint32_t index) const;
  /// A binary search. An unknown name gives no body.
  Body find(std::string_view name) const;
  /// Whether the handle came from these very bytes, and not from another bank that has a body of that name.
  bool holds(const Body& body) const;

  /// The format that the bank was written in; 0 for the default view.
  std::uint32_t format() const;
  Axes axes() const;
  /// The kilograms that the settings `mass` or `density` gave the body of this index, or else 0.
  float mass(std::uint32_t index) const;
  /// The unit vector that was +Y when the bank was authored, in the bank's own axes.
  Vec3 up() const;

  /// The bytes that were opened; none for the default view.
  const void* data() const { return bytes_; }
  std::size_t size() const;

 private:
  const void* bytes_ = nullptr;
};

/// A bank in a memory-mapped file. The baker replaces files by renaming, so baking again does not disturb
/// an open mapping.
class MappedBank {
 public:
  MappedBank() = default;
  MappedBank(MappedBank&& other) noexcept;
  MappedBank& operator=(MappedBank&& other) noexcept;
  MappedBank(const MappedBank&) = delete;
  MappedBank& operator=(const MappedBank&) = delete;
  ~MappedBank();

  /// `path` is UTF-8 on every platform. Success unmaps the previous file; failure keeps it.
  [[nodiscard]] Status open(const char* path, const OpenOptions& options = {});

  /// Valid until this object is destroyed, assigned to, or opens another file. Moving it keeps views valid.
  const Bank& bank() const { return bank_; }

 private:
  void* address_ = nullptr;
  std::size_t size_ = 0;
  Bank bank_;
};

}  // namespace aerobake
