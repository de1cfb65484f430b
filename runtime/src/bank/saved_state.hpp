// Saved state: a tag and a version, values one after another, and a checksum of all that.
#pragma once

#include <cstring>
#include <type_traits>

#include "aerobake/status.hpp"
#include "bank/checksum.hpp"

namespace aerobake::detail {

/// Counts what does not fit, so a first pass with no room gives the size. Values must have no padding.
class StateWriter {
 public:
  StateWriter(void* bytes, std::size_t capacity, std::uint32_t tag, std::uint32_t version)
      : bytes_(static_cast<char*>(bytes)), capacity_(bytes != nullptr ? capacity : 0) {
    put(tag);
    put(version);
  }

  void put_bytes(const void* from, std::size_t count) {
    if (count > 0 && size_ + count <= capacity_) std::memcpy(bytes_ + size_, from, count);
    size_ += count;
  }
  template <class T>
  void put(const T& value) {
    static_assert(std::is_trivially_copyable_v<T>);
    put_bytes(&value, sizeof value);
  }
  /// Returns the size of the whole.
  std::size_t finish() {
    put(size_ <= capacity_ ? xxh64(bytes_, size_, 0) : 0);
    return size_;
  }

 private:
  char* bytes_;
  std::size_t capacity_;
  std::size_t size_ = 0;
};

/// Reading past the end gives zeros, and makes `status` say so.
class StateReader {
 public:
  StateReader(const void* bytes, std::size_t size, std::uint32_t tag, std::uint32_t newest_version)
      : next_(static_cast<const char*>(bytes)) {
    std::uint64_t checksum = 0;
    if (bytes == nullptr || size < 2 * sizeof checksum) return;
    std::memcpy(&checksum, next_ + size - sizeof checksum, sizeof checksum);
    if (checksum != xxh64(bytes, size - sizeof checksum, 0)) return;
    left_ = size - sizeof checksum;
    const bool known = get<std::uint32_t>() == tag && (version_ = get<std::uint32_t>()) <= newest_version;
    status_ = known ? Status::Ok : Status::ForeignState;
  }

  Status status() const { return status_; }
  std::uint32_t version() const { return version_; }
  std::size_t left() const { return left_; }

  /// The next bytes in place, at any alignment. Null if there are fewer.
  const char* take(std::size_t count) {
    if (count > left_) {
      left_ = 0;
      if (status_ == Status::Ok) status_ = Status::DamagedState;
      return nullptr;
    }
    left_ -= count;
    next_ += count;
    return next_ - count;
  }
  template <class T>
  T get() {
    static_assert(std::is_trivially_copyable_v<T>);
    T value = {};
    if (const char* from = take(sizeof value)) std::memcpy(static_cast<void*>(&value), from, sizeof value);
    return value;
  }

 private:
  const char* next_;
  std::size_t left_ = 0;
  std::uint32_t version_ = 0;
  Status status_ = Status::DamagedState;
};

}  // namespace aerobake::detail
