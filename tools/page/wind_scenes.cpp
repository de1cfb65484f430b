#include "page/wind_scenes.hpp"

#include <tbb/parallel_for.h>

#include <deque>
#include <glm/ext/vector_int3.hpp>

#include "bank/held_bank.hpp"
#include "base/failure.hpp"
#include "geometry/axes.hpp"
#include "page/module/module.hpp"
#include "page/wind_outline.hpp"

namespace aerobake::detail {
namespace {

/// Wind is stored Y up, so a bank with the plain axes gives it upright.
class UprightWinds {
 public:
  explicit UprightWinds(std::vector<WindEntry> entries) : held_(write_bank({y_up_axes, {}, std::move(entries)})) {
    if (const Status status = field_.add_bank(bank()); status != Status::Ok) fail("{}", describe(status));
    for (std::uint32_t i = 0; i < wind_count(bank()); ++i) volumes_.push_back(inspect_wind(bank(), i));
  }

  const Bank& bank() const { return held_.bank(); }
  const WindField& field() const { return field_; }
  const std::vector<WindInfo>& volumes() const { return volumes_; }

  /// Where a volume is worth looking at. Most stand on the ground, so the view ends at their own foot.
  Bounds region_of(const WindInfo& wind) const {
    Bounds region = {widen(wind.low), widen(wind.high)};
    const std::vector<WindSolid> solids = solids_of(field_, wind, 0);
    if (solids.empty() || solids[0].form == WindSolid::Form::Capsuloid) return region;
    const WindSolid& foot = solids[0];
    region.low.y = foot.start.y;
    if (foot.form == WindSolid::Form::Ground)
      region.low.y += *std::min_element(foot.heights, foot.heights + std::size_t{foot.rows} * foot.columns);
    if (foot.form == WindSolid::Form::Box)
      region.low.y -=
          std::abs(foot.edges[0].y) + std::abs(foot.edges[1].y) + std::abs(foot.edges[2].y) + foot.start_radius;
    return region;
  }

 private:
  HeldBank held_;
  WindField field_;
  std::vector<WindInfo> volumes_;
};

/// A field finds a volume by trying every name, so volumes are outlined in fields of a few each.
std::deque<UprightWinds> in_small_fields(const std::vector<WindInfo>& volumes) {
  constexpr std::size_t most = 64;
  std::deque<UprightWinds> fields;
  for (std::size_t first = 0; first < volumes.size(); first += most) {
    std::vector<WindEntry> entries;
    for (std::size_t i = first; i < std::min(first + most, volumes.size()); ++i) entries.emplace_back(volumes[i]);
    fields.emplace_back(std::move(entries));
  }
  return fields;
}

/// Wind that is everywhere gives the region only where nothing else does.
Bounds region_of_all(const std::deque<UprightWinds>& fields) {
  Bounds whole;
  for (const UprightWinds& field : fields) {
    for (const WindInfo& wind : field.volumes()) {
      if (!wind.bounded) continue;
      const Bounds own = field.region_of(wind);
      whole.add(own.low);
      whole.add(own.high);
    }
  }
  return whole.low.x <= whole.high.x ? whole : fields[0].region_of(fields[0].volumes()[0]);
}

struct WindTimes {
  double start = 1e300;
  double last_birth = 0;
  double end = -1e300;
};

/// From the first birth until every blast is spent, and every funnel has swung round after the last birth.
WindTimes times_of(const std::vector<WindInfo>& volumes) {
  WindTimes times;
  double period = 10;
  bool has_blast = false;
  bool blows_on = false;
  for (const WindInfo& wind : volumes) {
    times.start = std::min(times.start, wind.birth);
    times.last_birth = std::max(times.last_birth, wind.birth);
    times.end = std::max(times.end, wind.birth + wind.duration);
    period = std::max(period, double{wind.period});
    if (wind.kind == WindKind::Blast) {
      has_blast = true;
    } else if (wind.kind != WindKind::Shelter && wind.kind != WindKind::Terrain) {
      blows_on = true;
    }
  }
  if (blows_on || !has_blast) times.end = std::max(times.end, times.last_birth + period);
  return times;
}

/// For a page without the runtime: the wind at the corners of a lattice, with X running fastest and Z slowest.
ReportJson lattice_json(const WindField& field, const Bounds& region, double time, Chunk& chunk) {
  const glm::ivec3 corners(glm::max(region.size() / largest(region.size()), 0.3) * 64.0);
  std::vector<dvec3> velocities;
  double fastest = 0;
  for (int i = 0; i < corners.x * corners.y * corners.z; ++i) {
    const glm::ivec3 corner(i % corners.x, i / corners.x % corners.y, i / corners.x / corners.y);
    const dvec3 point = region.low + region.size() * dvec3(corner) / dvec3(corners - 1);
    fastest =
        std::max(fastest, glm::length(velocities.emplace_back(widen(field.sample(position_of(point), time).velocity))));
  }
  return {{"time", time},
          {"corners", {corners.x, corners.y, corners.z}},
          {"velocities", chunk.vectors(velocities, fastest / 200)}};
}

std::string encode_winds(const UprightWinds& winds) {
  const auto [start, last_birth, end] = times_of(winds.volumes());
  const std::deque<UprightWinds> fields = in_small_fields(winds.volumes());
  Chunk chunk;
  const Bounds region = region_of_all(fields);
  const dvec3 zero = glm::round(region.center());
  ReportJson json = {{"zero", {zero.x, zero.y, zero.z}},
                     {"low", json_triple(region.low - zero)},
                     {"high", json_triple(region.high - zero)},
                     {"start", start},
                     {"end", end},
                     {"volumes", ReportJson::array()}};
  json["lattice"] = page_module().empty() ? lattice_json(winds.field(), region, last_birth, chunk) : ReportJson();
  json["cells"] = cells_json(winds.bank(), region, zero, 20000, chunk);
  for (const UprightWinds& field : fields) {
    for (const WindInfo& wind : field.volumes()) {
      ReportJson volume = outline_json(wind, {field.field(), dmat3(1), zero, start, end}, chunk);
      const Bounds own = wind.bounded ? field.region_of(wind) : region;
      volume["low"] = json_triple(own.low - zero);
      volume["high"] = json_triple(own.high - zero);
      volume["bounded"] = wind.bounded;
      volume["birth"] = wind.birth;
      volume["period"] = json_number(wind.period);
      volume["duration"] = wind.duration;
      json["volumes"].push_back(std::move(volume));
    }
  }
  return chunk.encode(json);
}

}  // namespace

void add_wind_scenes(Document& document, const std::vector<PageAsset>& assets) {
  std::vector<std::string> chunks(assets.size());
  std::vector<ReportJson> own_rows(assets.size());
  tbb::parallel_for(std::size_t{0}, assets.size(), [&](std::size_t i) {
    if (assets[i].contents.winds.empty()) return;
    const UprightWinds winds(assets[i].contents.winds);
    chunks[i] = encode_winds(winds);
    own_rows[i].push_back({{"name", assets[i].name}, {"kind", ""}, {"volume", nullptr}});
    if (winds.volumes().size() == 1) own_rows[i][0]["alias"] = winds.volumes()[0].name;
    for (std::size_t k = 0; k < winds.volumes().size() && winds.volumes().size() > 1; ++k)
      own_rows[i].push_back(
          {{"name", winds.volumes()[k].name}, {"kind", name_of(winds.volumes()[k].kind)}, {"volume", k}});
  });

  ReportJson rows = ReportJson::array();
  for (std::size_t i = 0; i < assets.size(); ++i) {
    if (chunks[i].empty()) continue;
    const std::size_t chunk = document.add(std::move(chunks[i]));
    for (ReportJson& row : own_rows[i]) {
      row["asset"] = i;
      row["chunk"] = chunk;
      rows.push_back(std::move(row));
    }
  }
  document.index["scenes"] = std::move(rows);
}

}  // namespace aerobake::detail
