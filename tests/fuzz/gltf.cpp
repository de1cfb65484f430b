// The glTF reader, through to the plan of bodies.
#include <nlohmann/json.hpp>

#include "fuzz/targets.hpp"
#include "import/import.hpp"

namespace aerobake::detail {
namespace {

void list_values(nlohmann::json& value, std::vector<nlohmann::json*>& all) {
  if (!value.is_structured()) return;
  for (nlohmann::json& child : value) list_values(*all.emplace_back(&child), all);
}

}  // namespace

void fuzz_gltf(const std::string& bytes) {
  // Draco's decoder is not ours, and trusts the sizes in its data. The import worker contains it.
  if (bytes.find("KHR_draco") != std::string::npos) return;
  Scene scene;
  if (!succeeds([&] { scene = import_scene("fuzz.gltf", bytes, fuzz_limits); })) return;
  check_scene(scene);
  Settings settings;
  settings.node_frame = true;
  check_planning(std::move(scene), settings);
}

/// Replaces, merges, repeats or removes one value of the JSON.
bool mutate_gltf(std::string& bytes, std::minstd_rand& random) {
  if (mutate_numbers(bytes, random)) return true;
  if (random() % 3 != 0 || std::count(bytes.begin(), bytes.end(), '[') > 500) return false;
  nlohmann::json root = nlohmann::json::parse(bytes, nullptr, false);
  std::vector<nlohmann::json*> values;
  list_values(root, values);
  if (values.empty()) return false;

  const nlohmann::json other = *values[random() % values.size()];
  nlohmann::json& value = *values[random() % values.size()];
  if (random() % 4 == 0 || !value.is_structured() || value.empty()) {
    value = other;
  } else if (const auto child = std::next(value.begin(), static_cast<int>(random() % value.size()));
             random() % 2 == 0) {
    value.erase(child);
  } else if (value.is_array()) {
    value.push_back(nlohmann::json(*child));
  } else if (other.is_object()) {
    value.update(other);
  }
  bytes = root.dump();
  return true;
}

}  // namespace aerobake::detail
