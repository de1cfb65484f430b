#pragma once

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <type_traits>

#include "aerobake/types.hpp"

namespace aerobake::detail {

inline void* allocate(const Allocator& allocator, std::size_t bytes) {
  return allocator.allocate != nullptr ? allocator.allocate(bytes, allocator.user) : std::malloc(bytes);
}

inline void release(const Allocator& allocator, void* memory) {
  if (memory == nullptr) return;
  if (allocator.allocate == nullptr) return std::free(memory);
  if (allocator.release != nullptr) allocator.release(memory, allocator.user);
}

/// A growing array of plain values that reports a failed allocation, since the runtime cannot throw.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  explicit Buffer(const Allocator& allocator) : allocator_(allocator) {}
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer() { release(allocator_, memory_); }

  std::size_t size() const { return size_; }
  T* begin() const { return data_; }
  T* end() const { return data_ + size_; }
  T& operator[](std::size_t index) const { return data_[index]; }

  /// After this succeeds, `extra` pushes will.
  [[nodiscard]] bool make_room(std::size_t extra) {
    if (extra <= capacity_ - size_) return true;
    const std::size_t capacity = size_ + (extra > size_ ? extra : size_);
    // An allocator aligns to 8 bytes, so a type that needs more gets room to shift.
    constexpr std::size_t slack = alignof(T) > 8 ? alignof(T) : 0;
    void* memory = allocate(allocator_, capacity * sizeof(T) + slack);
    if (memory == nullptr) return false;
    const std::size_t shift = slack > 0 ? (0 - reinterpret_cast<std::uintptr_t>(memory)) % alignof(T) : 0;
    auto* larger = reinterpret_cast<T*>(static_cast<char*>(memory) + shift);
    if (size_ > 0) std::memcpy(static_cast<void*>(larger), data_, size_ * sizeof(T));
    release(allocator_, memory_);
    memory_ = memory;
    data_ = larger;
    capacity_ = capacity;
    return true;
  }
  void push(const T& value) { data_[size_++] = value; }
  void cut_at(const T* new_end) { size_ = static_cast<std::size_t>(new_end - data_); }

 private:
  Allocator allocator_;
  void* memory_ = nullptr;
  T* data_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace aerobake::detail
