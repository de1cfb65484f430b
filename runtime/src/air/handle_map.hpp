#pragma once

#include <cstdint>

#include "core/buffer.hpp"

namespace aerobake::detail {

/// Finds a key's index in an array of keys that is kept elsewhere, by linear probing.
class HandleMap {
 public:
  static constexpr std::uint32_t none = 0xFFFFFFFF;

  HandleMap(const Buffer<std::uint64_t>& keys, const Allocator& allocator) : keys_(keys), slots_(allocator) {}

  std::uint32_t find(std::uint64_t key) const { return slots_.size() == 0 ? none : slots_[slot_of(key)]; }
  /// After this succeeds, one more key can be inserted.
  [[nodiscard]] bool make_room() {
    if (2 * (keys_.size() + 1) <= slots_.size()) return true;
    const std::size_t extra = slots_.size() == 0 ? 64 : slots_.size();
    if (!slots_.make_room(extra)) return false;
    for (std::size_t i = 0; i < extra; ++i) slots_.push(none);
    rebuild();
    return true;
  }
  /// The key at `index` is new, or is about to leave another index.
  void insert(std::size_t index) { slots_[slot_of(keys_[index])] = static_cast<std::uint32_t>(index); }
  void rebuild() {
    for (std::uint32_t& slot : slots_) slot = none;
    for (std::size_t i = 0; i < keys_.size(); ++i) insert(i);
  }
  /// Call it while the key is still in the array.
  void erase(std::uint64_t key) {
    std::size_t slot = slot_of(key);
    slots_[slot] = none;
    // Those that had to pass the freed slot are inserted again.
    while (slots_[slot = next(slot)] != none) {
      const std::uint32_t index = slots_[slot];
      slots_[slot] = none;
      insert(index);
    }
  }

 private:
  std::size_t next(std::size_t slot) const { return (slot + 1) & (slots_.size() - 1); }
  std::size_t slot_of(std::uint64_t key) const {
    std::size_t slot = static_cast<std::size_t>((key ^ key >> 32) * 0x9E3779B97F4A7C15 >> 32) & (slots_.size() - 1);
    while (slots_[slot] != none && keys_[slots_[slot]] != key) slot = next(slot);
    return slot;
  }

  const Buffer<std::uint64_t>& keys_;
  Buffer<std::uint32_t> slots_;
};

}  // namespace aerobake::detail
