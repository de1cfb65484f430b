// An allocator that fails on demand, and counts what it has given out.
#pragma once

#include <climits>
#include <cstdlib>

#include "aerobake/air.hpp"

namespace aerobake::detail {

struct CountedHeap {
  int left = INT_MAX;  ///< The allocations that will still succeed.
  int held = 0;

  /// `Allocator`, or its twin in C. This must outlive it.
  template <class AnyAllocator = Allocator>
  AnyAllocator allocator() {
    return {[](std::size_t bytes, void* user) -> void* {
              auto& own = *static_cast<CountedHeap*>(user);
              if (own.left-- <= 0) return nullptr;
              ++own.held;
              return std::malloc(bytes);
            },
            [](void* memory, void* user) {
              --static_cast<CountedHeap*>(user)->held;
              std::free(memory);
            },
            this};
  }
};

}  // namespace aerobake::detail
