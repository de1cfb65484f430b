#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <vector>

namespace scene {

/// A running hash of exact bits.
class Digest {
 public:
  /// `Value` must have no padding.
  template <class Value>
  void add(const Value& value) {
    static_assert(std::is_trivially_copyable_v<Value> && sizeof(Value) % 4 == 0);
    std::uint32_t words[sizeof(Value) / 4];
    std::memcpy(words, &value, sizeof value);
    for (const std::uint32_t word : words) {
      // The shift brings high bits down, so that two flipped signs cannot cancel.
      state_ = (state_ ^ word) * 0x9E3779B97F4A7C15U;
      state_ ^= state_ >> 29;
    }
  }
  template <class Value>
  void add(const std::vector<Value>& values) {
    for (const Value& value : values) add(value);
  }

  std::uint64_t value() const { return state_; }

 private:
  std::uint64_t state_ = 1;
};

}  // namespace scene
