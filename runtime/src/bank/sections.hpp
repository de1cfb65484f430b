// Finds the arrays of a bank.
#pragma once

#include <cstddef>
#include <cstdint>

#include "aerobake/status.hpp"
#include "bank/layout.hpp"
#include "bank/wind_layout.hpp"

namespace aerobake::detail {

/// Cell i has the entries from `ends[i - 1]` up to `ends[i]`, sorted by volume.
struct TunnelGrid {
  Span<std::uint64_t> codes;
  Span<std::uint32_t> ends;
  Span<CellEntry> entries;
};

struct Sections {
  const FileHeader* header = nullptr;
  Span<std::int8_t> axes;
  Span<BodyRecord> bodies;
  Span<float> masses;          ///< Empty, or one for each body.
  Span<std::uint8_t> is_node;  ///< Likewise.
  Span<char> names;
  Span<unsigned char> arena;
  Span<FractureSet> fracture_sets;
  Span<std::uint8_t> sided_sets;
  Span<Facet> facets;
  Span<WindRecord> winds;
  Span<unsigned char> wind_arena;
  TunnelGrid grid;

  /// Null unless the body is the intact whole of a set that has facets.
  const FractureSet* set_with_whole(std::uint32_t body) const;

  /// `set` is one of `fracture_sets`.
  bool is_sided(const FractureSet& set) const {
    return sided_sets.size > 0 && sided_sets.data[&set - fracture_sets.data] != 0;
  }

  const Volume& volume(std::size_t index) const {
    return *reinterpret_cast<const Volume*>(&wind_arena[winds[index].offset]);
  }
};

/// Checks the identifier and the way to the header, which are the same in every format, and nothing else.
Status find_header(const void* bytes, std::size_t size, const FileHeader*& header);

/// Runs FlatBuffers' verifier, and checks that each array is aligned.
Status verify_structure(const void* bytes, std::size_t size);

/// For bytes that passed `verify_structure`. Null gives empty sections.
Sections sections_of(const void* bytes);

}  // namespace aerobake::detail
