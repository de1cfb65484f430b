#pragma once

#include <cstddef>
#include <cstdint>

#include "bank/layout.hpp"

namespace aerobake::detail {

/// Yann Collet's XXH64, written from its specification, since the runtime links no hash library.
std::uint64_t xxh64(const void* bytes, std::size_t size, std::uint64_t seed);

/// Covers every byte of a bank but the checksum field of its `header`.
std::uint64_t bank_checksum(const void* bytes, std::size_t size, const FileHeader& header);

}  // namespace aerobake::detail
