// Where blasts go off in a tick. One may be over before a sleeper's turn comes, so those are looked at out of turn.
#pragma once

#include "air/state.hpp"

namespace aerobake::detail {

class NewBlasts {
 public:
  /// Those that are born from `since` to `until`, and not spent at `time`.
  NewBlasts(const WindField* field, double since, double time, double until);

  bool empty() const { return count_ == 0; }
  /// Judged by where the body was last seen.
  bool may_reach(const BodySummary& body) const;

 private:
  struct Ball {
    Position center;
    double radius;
  };

  static constexpr std::size_t most = 16;  ///< More are taken to reach everywhere.
  Ball balls_[most] = {};
  std::size_t count_ = 0;
};

}  // namespace aerobake::detail
