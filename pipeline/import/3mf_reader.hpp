// 3MF, with the parts that its production extension adds. Assimp ignores its unit and refuses common files.
#pragma once

#include <functional>

#include "import/scene_builder.hpp"

namespace aerobake::detail {

void read_3mf(const std::string& archive, SceneBuilder& builder);

/// `unpack` gives the bytes of the part that has a path, such as `_rels/.rels`.
void read_3mf_parts(const std::function<std::string(const std::string&)>& unpack, SceneBuilder& builder);

}  // namespace aerobake::detail
