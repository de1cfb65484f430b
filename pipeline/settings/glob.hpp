#pragma once

#include <string_view>

namespace aerobake::detail {

/// `*` matches any run of characters, `?` one, and `[a-z]` one of a set. Letter case is ignored, since
/// artists' file systems ignore it.
bool matches_name(std::string_view pattern, std::string_view name);

/// For a body's name in a bank. `*` passes slashes, and a pattern without a slash is also tried on the last part alone.
/// What follows a leading slash is no glob, but one whole name in its own letter case.
bool matches_body(std::string_view pattern, std::string_view name);

/// As in .gitignore: `*` stops at a slash and `**` does not, a pattern without a slash matches at any
/// depth, and a pattern that matches a folder matches all below it.
bool matches_path(std::string_view pattern, std::string_view path);

/// Whether some path below `folder` would match. An empty `folder` is the top.
bool may_match_below(std::string_view pattern, std::string_view folder);

}  // namespace aerobake::detail
