#include "report/bank_report.hpp"

#include "base/controls.hpp"
#include "report/json.hpp"
#include "settings/settings.hpp"

namespace aerobake::detail {
namespace {

ReportJson body_json(const Bank& bank, const Body& body) {
  const BodyInfo info = body.info();
  const BodyStorage storage = inspect_body(bank, body.index());
  const Inertia& g = info.inertia_per_kg;
  const auto tensor = [&](float k) {
    return ReportJson{json_number(k * g.xx), json_number(k * g.yy), json_number(k * g.zz),
                      json_number(k * g.xy), json_number(k * g.xz), json_number(k * g.yz)};
  };
  const Quat& q = info.rest_rotation;
  ReportJson json = {{"name", body.name()},
                     {"role", name_of(storage.role)},
                     {"model", name_of(info.model)},
                     {"law", name_of(storage.law)},
                     {"bytes", storage.bytes},
                     {"origin", json_vector(info.origin)},
                     {"size", json_vector(info.size)},
                     {"area", json_number(info.area)},
                     {"volume", json_number(info.volume)},
                     {"centroid", json_vector(info.centroid)},
                     {"inertia", tensor(info.volume)},
                     {"inertia_per_kg", tensor(1)},
                     {"parent", info.parent == no_body ? ReportJson() : ReportJson(bank.body(info.parent).name())},
                     {"rest_position", json_vector(info.rest_position)},
                     {"rest_rotation", {json_number(q.x), json_number(q.y), json_number(q.z), json_number(q.w)}},
                     {"precision", storage.precision}};
  if (const float mass = bank.mass(body.index()); mass > 0) json["mass"] = json_number(mass);
  if (info.model == Model::Table) {
    json["cells"] = storage.cells;
    json["spin_cells"] = storage.spin_cells;
    json["blend"] = name_of(storage.blend);
  }
  for (std::uint32_t i = 0; i < info.primitive_count; ++i) {
    const PrimitiveInfo primitive = inspect_primitive(body, i);
    json["primitives"].push_back({{"kind", name_of(primitive.kind)},
                                  {"medium", name_of(primitive.medium)},
                                  {"position", json_vector(primitive.position)},
                                  {"controls", controls_of(body, i)}});
  }
  if (storage.cluster_facets > 0) json["cluster_facets"] = storage.cluster_facets;
  return json;
}

}  // namespace

BankSelection select_all(const Bank& bank) {
  BankSelection all = {bank, {}, {}};
  for (std::uint32_t i = 0; i < bank.body_count(); ++i) all.bodies.push_back(bank.body(i));
  for (std::uint32_t i = 0; i < wind_count(bank); ++i) all.winds.push_back(inspect_wind(bank, i));
  return all;
}

std::vector<std::string> controls_of(const Body& body, std::uint32_t primitive) {
  std::vector<std::string> names;
  for (std::uint32_t i = 0; i < inspect_primitive(body, primitive).hinge_count; ++i)
    names.emplace_back(body.control_name(inspect_hinge(body, primitive, i)));
  return names;
}

std::string bank_report(const BankSelection& selection) {
  const Bank& bank = selection.bank;
  ReportJson bodies = ReportJson::array();
  for (const Body& body : selection.bodies) bodies.push_back(body_json(bank, body));
  ReportJson winds = ReportJson::array();
  for (const WindInfo& wind : selection.winds) {
    const Position& p = wind.position;
    winds.push_back({{"name", wind.name},
                     {"kind", name_of(wind.kind)},
                     {"bytes", wind.record_size},
                     {"position", {p.x + 0.0, p.y + 0.0, p.z + 0.0}},
                     {"mask", wind.mask}});
    if (wind.kind == WindKind::Tunnel) winds.back()["capsuloids"] = wind.item_count;
  }
  const std::string text = json_text({{"format", bank.format()},
                                      {"axes", axes_text(bank.axes())},
                                      {"bodies", std::move(bodies)},
                                      {"winds", std::move(winds)}});
  return escape_wide_controls(text);
}

}  // namespace aerobake::detail
