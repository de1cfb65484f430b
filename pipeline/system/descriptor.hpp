#pragma once

#include <cerrno>
#include <cstddef>
#include <utility>

namespace aerobake::detail {

/// Owns a file descriptor of the C library. A call that fails sets `errno`.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  explicit operator bool() const { return number_ >= 0; }
  int get() const { return number_; }

  /// False on an error, or if the data ends first.
  bool read_all(void* bytes, std::size_t size) const { return transfer(read_some, static_cast<char*>(bytes), size); }
  bool write_all(const void* bytes, std::size_t size) const {
    return transfer(write_some, static_cast<const char*>(bytes), size);
  }

  /// These return the number of bytes, or -1.
  static std::ptrdiff_t read_some(int number, char* bytes, std::size_t size);
  static std::ptrdiff_t write_some(int number, const char* bytes, std::size_t size);

 private:
  template <class Call, class Byte>
  bool transfer(Call call, Byte* bytes, std::size_t size) const {
    while (size > 0) {
      const std::ptrdiff_t done = call(number_, bytes, size);
      if (done < 0 && errno == EINTR) continue;
      if (done <= 0) return false;
      bytes += done;
      size -= static_cast<std::size_t>(done);
    }
    return true;
  }

  int number_;
};

}  // namespace aerobake::detail
