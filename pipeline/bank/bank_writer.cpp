#include <algorithm>
#include <cstring>
#include <unordered_map>

#include "bank/bank_contents.hpp"
#include "bank/checksum.hpp"
#include "bank/schema.hpp"
#include "bank/tunnel_grid.hpp"
#include "base/failure.hpp"

namespace aerobake::detail {
namespace {

namespace schema = aerobake_schema;

/// Stores each distinct run of bytes once.
class Arena {
 public:
  std::uint32_t add(std::string bytes) {
    const auto [entry, added] = offsets_.try_emplace(std::move(bytes), static_cast<std::uint32_t>(bytes_.size()));
    if (added) bytes_ += entry->first;
    return entry->second;
  }
  std::string finish() { return std::move(bytes_.append(shape_overread, '\0')); }

 private:
  std::string bytes_;
  std::unordered_map<std::string, std::uint32_t> offsets_;
};

template <class Entry>
std::vector<const Entry*> sorted_by_name(const std::vector<Entry>& entries) {
  std::vector<const Entry*> sorted;
  sorted.reserve(entries.size());
  for (const Entry& entry : entries) sorted.push_back(&entry);
  std::sort(sorted.begin(), sorted.end(), [](const Entry* a, const Entry* b) { return a->name < b->name; });
  return sorted;
}

class BankWriter {
 public:
  explicit BankWriter(const BankContents& contents) : axes_(contents.axes) {
    add_bodies(sorted_by_name(contents.bodies));
    add_winds(sorted_by_name(contents.winds));
  }

  std::string finish() {
    // The builder works backward, so the header ends up first and the bulk last.
    const TunnelGrid grid = grid_.grid();
    // Left out where it is all zeros, so that a bank of format 1 takes no more bytes when it is packed again.
    if (std::count(sided_sets_.begin(), sided_sets_.end(), 1) == 0) sided_sets_.clear();
    if (std::none_of(masses_.begin(), masses_.end(), [](float mass) { return mass > 0; })) masses_.clear();
    if (std::count(is_node_.begin(), is_node_.end(), 1) == 0) is_node_.clear();
    const auto is_node = store<std::uint8_t>(is_node_);
    const auto masses = store<float>(masses_);
    const auto sided_sets = store<std::uint8_t>(sided_sets_);
    const auto cell_entries = store<schema::CellEntry>(std::span(grid.entries.begin(), grid.entries.end()));
    const auto cell_ends = store<std::uint32_t>(std::span(grid.ends.begin(), grid.ends.end()));
    const auto cell_codes = store<std::uint64_t>(std::span(grid.codes.begin(), grid.codes.end()));
    const auto wind_arena = store<std::uint64_t>(wind_arena_);
    const auto winds = store<schema::WindRecord>(winds_);
    const auto facets = store<schema::Facet>(facets_);
    const auto sets = store<schema::FractureSet>(sets_);
    const auto arena = store<std::uint32_t>(arena_.finish());
    const auto names = store<std::uint8_t>(names_);
    const auto bodies = store<schema::BodyRecord>(bodies_);
    const auto axes = store<std::int8_t>(axes_);
    const schema::Header blank(0, 0, format_version);
    schema::FinishBankBuffer(
        builder_, schema::CreateBank(builder_, &blank, axes, bodies, names, arena, sets, facets, winds, wind_arena,
                                     cell_codes, cell_ends, cell_entries, sided_sets, masses, is_node));

    std::uint8_t* bytes = builder_.GetBufferPointer();
    const auto* stored = reinterpret_cast<const std::uint8_t*>(schema::GetBank(bytes)->header());
    auto& header = *reinterpret_cast<FileHeader*>(bytes + (stored - bytes));
    header.size = builder_.GetSize();
    header.checksum = bank_checksum(bytes, header.size, header);
    return {reinterpret_cast<const char*>(bytes), header.size};
  }

 private:
  [[noreturn]] static void refuse_size() {
    fail("the bank would pass the format's limit of 2 GiB; bake the content into several banks");
  }

  template <class Item>
  using VectorOffset = aerobake_flatbuffers::Offset<
      aerobake_flatbuffers::Vector<std::conditional_t<std::is_class_v<Item>, const Item*, Item>>>;

  /// Copies plain records into a vector of the schema's structs or numbers, which have the same layout.
  template <class Item, class Records>
  VectorOffset<Item> store(const Records& records) {
    const std::size_t bytes = records.size() * sizeof records[0];
    if (bytes == 0) return {};
    if (builder_.GetSize() + bytes + 1024 > max_bank_bytes) refuse_size();
    // Not CreateUninitializedVectorOfStructs, which in FlatBuffers 2 takes a struct's size for its alignment.
    const auto* stored = reinterpret_cast<const Item*>(records.data());
    if constexpr (std::is_class_v<Item>) {
      return builder_.CreateVectorOfStructs(stored, bytes / sizeof(Item));
    } else {
      return builder_.CreateVector(stored, bytes / sizeof(Item));
    }
  }

  std::uint32_t add_name(const std::string& name) {
    const auto offset = static_cast<std::uint32_t>(names_.size());
    (names_ += name) += '\0';
    return offset;
  }

  void add_bodies(const std::vector<const BodyEntry*>& sorted) {
    const auto index_of = [&](const std::string& name) {
      const auto found =
          std::partition_point(sorted.begin(), sorted.end(), [&](const BodyEntry* body) { return body->name < name; });
      return found != sorted.end() && (*found)->name == name ? static_cast<std::uint32_t>(found - sorted.begin())
                                                             : no_body;
    };
    for (const BodyEntry* body : sorted) {
      if (!body->facets.empty()) {
        sets_.push_back({static_cast<std::uint32_t>(bodies_.size()), static_cast<std::uint32_t>(facets_.size()),
                         static_cast<std::uint32_t>(body->facets.size()), body->facet_scale});
        sided_sets_.push_back(body->sided_facets ? 1 : 0);
        facets_.insert(facets_.end(), body->facets.begin(), body->facets.end());
      }
      masses_.push_back(body->mass);
      is_node_.push_back(body->is_node ? 1 : 0);
      BodyRecord& record = bodies_.emplace_back(body->record);
      record.name = add_name(body->name);
      record.parent = index_of(body->parent);
      const std::string fluid =
          body->fluid ? std::string(reinterpret_cast<const char*>(&*body->fluid), sizeof(FluidRecord)) : "";
      record.shape = arena_.add(fluid + body->shape) + static_cast<std::uint32_t>(fluid.size());
      std::string pose;
      if (body->rest) pose.append(reinterpret_cast<const char*>(&*body->rest), sizeof(RestPose));
      if (body->node_rotation) pose.append(reinterpret_cast<const char*>(&*body->node_rotation), sizeof(Quat));
      record.flags = static_cast<std::uint8_t>((body->node_rotation ? body_flag::NodeRotation : 0) |
                                               (body->fluid ? body_flag::Fluid : 0));
      record.rest_pose = body->rest ? arena_.add(std::move(pose)) : no_offset;
    }
  }

  void add_winds(const std::vector<const WindEntry*>& sorted) {
    for (const WindEntry* wind : sorted) {
      const Volume& volume = wind->volume();
      if (volume.kind == WindKind::Tunnel &&
          !grid_.add(static_cast<std::uint32_t>(winds_.size()), volume, volume.position))
        refuse_size();
      winds_.push_back({add_name(wind->name), static_cast<std::uint32_t>(8 * wind_arena_.size())});
      wind_arena_.insert(wind_arena_.end(), wind->words.begin(), wind->words.end());
    }
    if (!grid_.finish()) refuse_size();
  }

  aerobake_flatbuffers::FlatBufferBuilder builder_;
  Axes axes_;
  Arena arena_;
  std::string names_;
  std::vector<BodyRecord> bodies_;
  std::vector<float> masses_;
  std::vector<std::uint8_t> is_node_;
  std::vector<FractureSet> sets_;
  std::vector<std::uint8_t> sided_sets_;
  std::vector<Facet> facets_;
  std::vector<WindRecord> winds_;
  std::vector<std::uint64_t> wind_arena_;
  GridBuilder grid_{Allocator()};
};

}  // namespace

std::string write_bank(const BankContents& contents) { return BankWriter(contents).finish(); }

}  // namespace aerobake::detail
