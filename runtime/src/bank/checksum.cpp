#include "bank/checksum.hpp"

#include <cstring>

namespace aerobake::detail {
namespace {

constexpr std::uint64_t prime1 = 0x9E3779B185EBCA87;
constexpr std::uint64_t prime2 = 0xC2B2AE3D27D4EB4F;
constexpr std::uint64_t prime3 = 0x165667B19E3779F9;
constexpr std::uint64_t prime4 = 0x85EBCA77C2B2AE63;
constexpr std::uint64_t prime5 = 0x27D4EB2F165667C5;

std::uint64_t rotate_left(std::uint64_t value, int bits) { return (value << bits) | (value >> (64 - bits)); }

std::uint64_t absorb(std::uint64_t state, std::uint64_t word) {
  return rotate_left(state + word * prime2, 31) * prime1;
}

template <class Word>
std::uint64_t take(const unsigned char*& cursor) {
  Word word;
  std::memcpy(&word, cursor, sizeof word);
  cursor += sizeof word;
  return word;
}

}  // namespace

std::uint64_t xxh64(const void* bytes, std::size_t size, std::uint64_t seed) {
  const auto* cursor = static_cast<const unsigned char*>(bytes);
  const unsigned char* const end = cursor + size;

  std::uint64_t hash = seed + prime5;
  if (size >= 32) {
    std::uint64_t a = seed + prime1 + prime2;
    std::uint64_t b = seed + prime2;
    std::uint64_t c = seed;
    std::uint64_t d = seed - prime1;
    while (end - cursor >= 32) {
      a = absorb(a, take<std::uint64_t>(cursor));
      b = absorb(b, take<std::uint64_t>(cursor));
      c = absorb(c, take<std::uint64_t>(cursor));
      d = absorb(d, take<std::uint64_t>(cursor));
    }
    hash = rotate_left(a, 1) + rotate_left(b, 7) + rotate_left(c, 12) + rotate_left(d, 18);
    const std::uint64_t lanes[] = {a, b, c, d};
    for (const std::uint64_t lane : lanes) hash = (hash ^ absorb(0, lane)) * prime1 + prime4;
  }
  hash += size;

  while (end - cursor >= 8) {
    hash = rotate_left(hash ^ absorb(0, take<std::uint64_t>(cursor)), 27) * prime1 + prime4;
  }
  if (end - cursor >= 4) hash = rotate_left(hash ^ (take<std::uint32_t>(cursor) * prime1), 23) * prime2 + prime3;
  while (cursor < end) hash = rotate_left(hash ^ (take<std::uint8_t>(cursor) * prime5), 11) * prime1;

  hash = (hash ^ (hash >> 33)) * prime2;
  hash = (hash ^ (hash >> 29)) * prime3;
  return hash ^ (hash >> 32);
}

std::uint64_t bank_checksum(const void* bytes, std::size_t size, const FileHeader& header) {
  const auto* first = static_cast<const unsigned char*>(bytes);
  const auto before = static_cast<std::size_t>(reinterpret_cast<const unsigned char*>(&header) - first);
  const std::size_t after = before + sizeof header.checksum;
  return xxh64(first + after, size - after, xxh64(first, before, 0));
}

}  // namespace aerobake::detail
