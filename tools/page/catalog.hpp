// The assets and bodies of a page.
#pragma once

#include "bake/baked_asset.hpp"
#include "bank/bank_contents.hpp"
#include "page/document.hpp"
#include "page/preview/preview.hpp"

namespace aerobake::detail {

struct PageAsset {
  PageAsset(std::string label, BankContents held) : name(std::move(label)), contents(std::move(held)) {}

  std::string name;
  BankContents contents;
  const BakedAsset* baked = nullptr;  ///< Null where there is only a bank.
  std::string globbed;                ///< The path that a rule's `asset` is tried on. Empty where there is only a bank.
  std::string file;                   ///< Its bank, as the command line named it.
  bool failed = false;
  AssetPreview preview;  ///< Without a bake, it is that of the only body.
};

/// Adds `assets` and `bodies` to the index, in the order given, and each body's details as chunks.
void add_catalog(Document& document, const std::vector<PageAsset>& assets);

}  // namespace aerobake::detail
