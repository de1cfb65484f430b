#pragma once

#include <string>
#include <vector>

namespace aerobake::detail {

/// Does for an argument such as `props/*.fbx` what a POSIX shell would, and Windows's shells do not. Only `*` and `?`
/// are wildcards, since no name there can hold them. An argument that matches nothing is returned as it is.
std::vector<std::string> expand_wildcards(const std::string& argument);

}  // namespace aerobake::detail
