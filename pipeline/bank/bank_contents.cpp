#include "bank/bank_contents.hpp"

#include <algorithm>
#include <cstring>
#include <functional>

#include "bank/held_bank.hpp"
#include "bank/sections.hpp"
#include "bank/tunnel_grid.hpp"
#include "base/failure.hpp"

namespace aerobake::detail {

void scale_shape(std::string& shape, double factor) {
  ShapeHeader header = header_of(shape);
  header.area = static_cast<float>(double{header.area} * factor);
  std::memcpy(shape.data(), &header, sizeof header);
}

void BodyEntry::set_fluid(const Fluid& values) {
  fluid = values.is_idle() ? std::nullopt : std::optional(encode_fluid(values, header()));
}

std::size_t BodyEntry::bytes() const {
  return sizeof record + name.size() + 1 + shape.size() + (fluid ? sizeof *fluid : 0) + (rest ? sizeof *rest : 0) +
         (node_rotation ? sizeof(Quat) : 0) + (mass > 0 ? sizeof mass : 0) + (is_node ? 1 : 0) +
         (facets.empty() ? 0 : sizeof(FractureSet) + facets.size() * sizeof(Facet));
}

WindEntry::WindEntry(const WindInfo& info) : name(info.name) {
  const auto* first = static_cast<const std::uint64_t*>(info.record);
  const std::size_t count = info.record_size / sizeof *first;
  words.assign(first, first + count);
}

TunnelCells tunnel_cells(const Bank& bank) {
  TunnelCells cells = {cell_size, {}};
  for (const std::uint64_t code : sections_of(bank.data()).grid.codes)
    cells.corners.push_back(dvec3(coordinate_in(code, 0), coordinate_in(code, 1), coordinate_in(code, 2)) * cell_size);
  return cells;
}

BankContents read_bank(const Bank& bank) {
  const Sections sections = sections_of(bank.data());
  BankContents contents;
  std::copy(sections.axes.begin(), sections.axes.end(), contents.axes.begin());
  for (const BodyRecord& record : sections.bodies) {
    BodyEntry& body = contents.bodies.emplace_back();
    body.name = &sections.names[record.name];
    if (record.parent != no_body) body.parent = &sections.names[sections.bodies[record.parent].name];
    body.record = record;
    body.is_node = sections.is_node.size > 0 && sections.is_node[contents.bodies.size() - 1] != 0;
    body.mass = bank.mass(static_cast<std::uint32_t>(contents.bodies.size() - 1));
    const auto& shape = *reinterpret_cast<const ShapeHeader*>(&sections.arena[record.shape]);
    body.shape.assign(reinterpret_cast<const char*>(&shape), arena_bytes(record, shape));
    if (has_fluid(record)) body.fluid = fluid_of(record, shape);
    if (record.rest_pose != no_offset)
      body.rest = *reinterpret_cast<const RestPose*>(&sections.arena[record.rest_pose]);
    if (pose_bytes(record) > sizeof(RestPose))
      body.node_rotation = *reinterpret_cast<const Quat*>(&sections.arena[record.rest_pose + sizeof(RestPose)]);
  }
  for (const FractureSet& set : sections.fracture_sets) {
    BodyEntry& whole = contents.bodies[set.whole];
    whole.facets.assign(sections.facets.begin() + set.first_facet,
                        sections.facets.begin() + set.first_facet + set.facet_count);
    whole.facet_scale = set.facet_scale;
    whole.sided_facets = sections.is_sided(set);
  }
  for (std::uint32_t i = 0; i < wind_count(bank); ++i) contents.winds.emplace_back(inspect_wind(bank, i));
  return contents;
}

BankContents read_bank(std::string_view bytes) { return read_bank(HeldBank(bytes).bank()); }

void BankMerger::add(BankContents contents, const std::string& source) {
  if (contents.empty()) return;
  if (!empty() && contents.axes != contents_.axes) {
    fail("{} has the axes {}, but {} has {}; bake all of one bank with the same --axes", source,
         axes_text(contents.axes), first_source_, axes_text(contents_.axes));
  }
  const auto refuse_taken = [&](const auto& entries, const std::map<std::string, std::string>& sources) {
    for (const auto& entry : entries) {
      if (const auto other = sources.find(entry.name); other != sources.end()) {
        fail("{} and {} both give the name '{}'; rename or exclude one, or choose a --root above both", other->second,
             source, entry.name);
      }
    }
  };
  const auto take = [&](auto& entries, auto& into, std::map<std::string, std::string>& sources) {
    for (auto& entry : entries) {
      sources[entry.name] = source;
      into.push_back(std::move(entry));
    }
  };

  const auto nodes =
      std::stable_partition(contents.bodies.begin(), contents.bodies.end(), std::not_fn(&BodyEntry::is_node));
  std::vector<BodyEntry> node_bodies(std::make_move_iterator(nodes), std::make_move_iterator(contents.bodies.end()));
  contents.bodies.erase(nodes, contents.bodies.end());
  refuse_taken(contents.bodies, body_sources_);
  refuse_taken(contents.winds, wind_sources_);
  if (empty()) first_source_ = source;
  contents_.axes = contents.axes;
  take(contents.bodies, contents_.bodies, body_sources_);
  take(contents.winds, contents_.winds, wind_sources_);
  std::ranges::move(node_bodies, std::back_inserter(nodes_));
}

BankContents BankMerger::contents(std::vector<std::string>* yielded) const {
  // Of two nodes with one name, the choice goes by their data, so that it does not depend on the order of the banks.
  std::vector<const BodyEntry*> nodes;
  nodes.reserve(nodes_.size());
  for (const BodyEntry& node : nodes_) nodes.push_back(&node);
  std::ranges::stable_sort(nodes, {}, [](const BodyEntry* node) { return std::tie(node->name, node->shape); });
  BankContents all = contents_;
  for (const BodyEntry* node : nodes) {
    if (!has_body(node->name) && (all.bodies.empty() || all.bodies.back().name != node->name)) {
      all.bodies.push_back(*node);
    } else if (yielded != nullptr) {
      yielded->push_back(fmt::format(
          "a mesh node gets no body, since another file gives the name '{}' too; rename one if you need both",
          node->name));
    }
  }
  return all;
}

}  // namespace aerobake::detail
