// Plain values shared by the whole runtime. Units are SI and angles are radians.
#pragma once

#include <cstddef>
#include <type_traits>

namespace aerobake {

struct Vec3 {
  float x = 0, y = 0, z = 0;
};

/// Marks a default that stands for something of the body's own, such as its centroid. It is too small to matter in
/// arithmetic, so such a default can still be read as a plain value.
inline constexpr float default_mark = -0x1p-100F;

/// As a centre of mass: the body's centroid.
inline constexpr Vec3 at_centroid = {default_mark, 0, 0};
/// As gravity: Earth's, along the down of the body's bank. Read as a plain value, it has Y up.
inline constexpr Vec3 bank_gravity = {default_mark, -9.81F, 0};
/// As a direction: the up of the body's bank. Read as a plain value, it is Y.
inline constexpr Vec3 bank_up = {default_mark, 1, 0};

/// A world position. Doubles keep wind smooth far from the world's origin.
struct Position {
  double x = 0, y = 0, z = 0;
};

/// Turns body-frame vectors into world-frame vectors. Any length but zero will do.
struct Quat {
  float x = 0, y = 0, z = 0, w = 1;
};

/// The entries of a symmetric inertia tensor, in kg m². `xy` is the matrix entry, −∫ x y dm.
struct Inertia {
  float xx = 0, yy = 0, zz = 0, xy = 0, xz = 0, yz = 0;
};

/// As an inertia: that of the body's shape at uniform density, about the centre of mass.
inline constexpr Inertia uniform_density = {default_mark, default_mark, default_mark, 0, 0, 0};

/// A view of the caller's values, `stride` bytes apart, so that a batch reads and writes fields of the
/// game's own structs in place. It owns nothing. Values need only the alignment of `T`.
template <class T>
class Strided {
 public:
  /// No values: an input takes its default, and an output is not written.
  constexpr Strided() = default;
  /// Implicit, so that a plain array can be assigned.
  constexpr Strided(T* first, std::size_t stride = sizeof(T))  // NOLINT(google-explicit-constructor)
      : first_(first), stride_(stride) {}

  constexpr T* first() const { return first_; }
  constexpr std::size_t stride() const { return stride_; }
  constexpr explicit operator bool() const { return first_ != nullptr; }

  T& operator[](std::size_t index) const {
    using Byte = std::conditional_t<std::is_const_v<T>, const char, char>;
    return *reinterpret_cast<T*>(reinterpret_cast<Byte*>(first_) + index * stride_);
  }

  /// The same view, starting at `index`: for splitting a batch between jobs.
  Strided from(std::size_t index) const { return first_ ? Strided(&(*this)[index], stride_) : Strided(); }

 private:
  T* first_ = nullptr;
  std::size_t stride_ = 0;
};

/// One value for every element of a batch. `value` must outlive the call.
template <class T>
constexpr Strided<const T> uniform(const T& value) {
  return {&value, 0};
}
template <class T>
void uniform(const T&&) = delete;

/// Where the calls that may allocate get their memory. Both null for malloc and free.
struct Allocator {
  void* (*allocate)(std::size_t bytes, void* user) = nullptr;  ///< Aligned to 8, or null on failure.
  void (*release)(void* memory, void* user) = nullptr;
  void* user = nullptr;
};

/// The instruction set that a batch runs on. All give the same bits, so only tests and benchmarks choose.
enum class SimdPath { Best, Scalar, Sse2, Avx2, Avx512, Neon, Wasm };

/// Whether this build has the path and this processor can run it. A batch that asks for another gets `Best`.
bool is_available(SimdPath path);

}  // namespace aerobake
