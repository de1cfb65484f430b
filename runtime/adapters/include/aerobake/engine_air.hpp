// `Air` with an engine's own handles: what the Jolt and Bullet adapters share. They are headers, so that they compile
// with the engine's own defines; include jolt.hpp or bullet.hpp.
#pragma once

#include "aerobake/aerobake.hpp"

namespace aerobake {

namespace detail {

/// An engine's bodies lie all over its memory. Asking for a run of them first lets the waits overlap.
inline void prefetch_body([[maybe_unused]] const void* start, [[maybe_unused]] std::size_t bytes) {
#if defined(__GNUC__)
  for (std::size_t line = 0; line < bytes; line += 64) __builtin_prefetch(static_cast<const char*>(start) + line);
  // GCC takes a function that only prefetches for one without effect, and drops its calls.
  __asm__ volatile("");
#endif
}

}  // namespace detail

/// Who calls `step`: the engine, through the hook that the adapter installs, or the game.
enum class Stepping { Automatic, Manual };

/// A `Status` that is also true for success: `if (const auto outcome = air.attach(id, body); !outcome)
/// puts(describe(outcome));`
struct Outcome {
  Status status;

  // NOLINTBEGIN(google-explicit-constructor)
  constexpr operator bool() const { return status == Status::Ok; }
  constexpr operator Status() const { return status; }
  // NOLINTEND(google-explicit-constructor)
};

/// Use it as `JoltAir` or `BulletAir`. air.hpp has each call's contract; here a `Status` comes as an `Outcome`.
/// For another engine, fill in an `Engine` and use `Air` itself.
template <class Glue>
class EngineAir {
 public:
  using Handle = typename Glue::Handle;

  struct Piece {
    Handle handle;
    Body body;
  };

  EngineAir(const EngineAir&) = delete;
  EngineAir& operator=(const EngineAir&) = delete;

  Outcome attach(Handle handle, const Body& body, const AttachOptions& options = {}) {
    return {air_.attach(Glue::key(handle), body, options)};
  }
  Outcome attach(Handle handle, const Part* parts, std::size_t count, const AttachOptions& options = {}) {
    return {air_.attach(Glue::key(handle), parts, count, options)};
  }
  Outcome add_part(Handle handle, const Part& part) { return {air_.add_part(Glue::key(handle), part)}; }
  Outcome remove_part(Handle handle, std::size_t index) { return {air_.remove_part(Glue::key(handle), index)}; }
  Outcome detach(Handle handle) { return {air_.detach(Glue::key(handle))}; }

  Outcome set_angle(Handle handle, std::string_view control, float angle) {
    return {air_.set_angle(Glue::key(handle), control, angle)};
  }
  Outcome set_water(Handle handle, const std::optional<Water>& water) {
    return {air_.set_water(Glue::key(handle), water)};
  }
  Outcome set_exposure(Handle handle, float exposure) { return {air_.set_exposure(Glue::key(handle), exposure)}; }

  /// Pieces that cannot be attached are left out, and the outcome tells of them.
  Outcome break_into(Handle whole, const Piece* pieces, std::size_t count) {
    const auto piece_at = [](std::size_t i, const void* all) {
      const Piece& piece = static_cast<const Piece*>(all)[i];
      return AirPiece{Glue::key(piece.handle), piece.body};
    };
    return {air_.break_into(Glue::key(whole), count, piece_at, pieces)};
  }
  std::size_t swap_bank(const Bank& from, const Bank& to, Status* status = nullptr) {
    return air_.swap_bank(from, to, status);
  }

  std::size_t begin_tick(double time) { return air_.begin_tick(time); }
  void step(float dt) { air_.step(dt); }
  void step_part(float dt, std::size_t part, std::size_t parts) { air_.step_part(dt, part, parts); }
  void finish_step(float dt) { air_.finish_step(dt); }

  std::size_t save(void* bytes, std::size_t capacity) const { return air_.save(bytes, capacity); }
  [[nodiscard]] Status restore(const void* bytes, std::size_t size) { return air_.restore(bytes, size); }

  std::optional<AirLoad> last_load(Handle handle) const { return air_.last_load(Glue::key(handle)); }
  void draw(const LineSink& sink, const DrawOptions& options = {}) const { air_.draw(sink, options); }

  AirOptions& options() { return air_.options(); }
  std::size_t attached_count() const { return air_.attached_count(); }

 protected:
  EngineAir(const Engine& engine, const AirOptions& options) : air_(engine, options) {}
  ~EngineAir() = default;

 private:
  Air air_;
};

}  // namespace aerobake
