#include "geometry/neighbours.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <numeric>

namespace aerobake::detail {
namespace {

constexpr std::size_t most_neighbours = 40;
constexpr std::size_t most_holders = 8;

using Ranked = std::vector<std::pair<double, std::uint32_t>>;

void take_best(Ranked& ranked, std::size_t most, std::vector<std::uint32_t>& chosen) {
  const auto end = ranked.begin() + static_cast<std::ptrdiff_t>(std::min(most, ranked.size()));
  std::nth_element(ranked.begin(), end, ranked.end());
  for (auto entry = ranked.begin(); entry != end; ++entry) chosen.push_back(entry->second);
}

/// A tree of boxes, in place: each range of `order_` is halved along its longest axis.
class BoxTree {
 public:
  explicit BoxTree(std::span<const Bounds> boxes) : boxes_(boxes), order_(boxes.size()), hulls_(boxes.size()) {
    std::iota(order_.begin(), order_.end(), 0U);
    build(0, order_.size());
  }

  void each_overlap(const Bounds& box, const auto& visit, std::size_t first, std::size_t end) const {
    const std::size_t middle = (first + end) / 2;
    if (first == end || gap_between(box, hulls_[middle]) > 0) return;
    if (gap_between(box, boxes_[order_[middle]]) <= 0) visit(order_[middle]);
    each_overlap(box, visit, first, middle);
    each_overlap(box, visit, middle + 1, end);
  }

 private:
  void build(std::size_t first, std::size_t end) {
    if (first == end) return;
    const std::size_t middle = (first + end) / 2;
    for (std::size_t i = first; i < end; ++i) hulls_[middle].add(boxes_[order_[i]]);
    const dvec3 size = hulls_[middle].size();
    const int axis = size.x == largest(size) ? 0 : size.y == largest(size) ? 1 : 2;
    std::ranges::nth_element(order_.data() + first, order_.data() + middle, order_.data() + end, {},
                             [&](std::uint32_t i) { return boxes_[i].center()[axis]; });
    build(first, middle);
    build(middle + 1, end);
  }

  std::span<const Bounds> boxes_;
  std::vector<std::uint32_t> order_;
  std::vector<Bounds> hulls_;  ///< Of each range, at its middle.
};

}  // namespace

std::vector<std::vector<std::uint32_t>> find_neighbours(std::span<const Bounds> boxes) {
  const BoxTree tree(boxes);
  std::vector<std::vector<std::uint32_t>> neighbours(boxes.size());
  tbb::parallel_for(std::size_t{0}, boxes.size(), [&](std::size_t i) {
    const Bounds& own = boxes[i];
    const double size = glm::length(own.size());
    Ranked near;
    Ranked holders;
    const auto rank = [&](std::uint32_t other) {
      if (other == i) return;
      const Bounds& box = boxes[other];
      near.emplace_back(glm::distance(own.center(), box.center()), other);
      if (largest(glm::max(box.low - own.low, own.high - box.high)) < 0.01 * size &&
          glm::length(box.size()) > 1.1 * size)
        holders.emplace_back(glm::length(box.size()), other);
    };
    tree.each_overlap(own, rank, 0, boxes.size());
    std::vector<std::uint32_t>& chosen = neighbours[i];
    take_best(near, most_neighbours, chosen);
    take_best(holders, most_holders, chosen);
    std::ranges::sort(chosen);
    chosen.erase(std::unique(chosen.begin(), chosen.end()), chosen.end());
  });
  return neighbours;
}

}  // namespace aerobake::detail
