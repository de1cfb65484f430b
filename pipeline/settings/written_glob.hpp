#pragma once

#include <string>
#include <vector>

namespace aerobake::detail {

/// A glob that is a mistake if it matches nothing.
struct WrittenGlob {
  enum class Key { Include, Asset, Node, Body, Material, Pieces, Colliders };

  Key key;
  std::string pattern;
  std::string place = {};  ///< "file:line"
  std::vector<std::string> assets =
      {};  ///< For the keys that speak of parts, their rule's globs. Empty for every asset.

  const char* key_name() const {
    constexpr const char* names[] = {"include", "asset", "node", "body", "material", "pieces", "colliders"};
    return names[static_cast<int>(key)];
  }
  /// What a baked asset keeps of a glob that matched in it.
  std::string mark() const { return key_name() + (" " + pattern); }
};

}  // namespace aerobake::detail
