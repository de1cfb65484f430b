// The report pages. Each is one HTML file that needs nothing else.
#pragma once

#include "batch/batch.hpp"
#include "page/catalog.hpp"
#include "page/preview/batch_previews.hpp"
#include "page/recording.hpp"

namespace aerobake::detail {

Document document_of(const char* kind, const std::string& title, const std::vector<PageAsset>& assets);

/// `previews` are those that `gather_previews` gave for this batch. The assets point into `result`.
std::vector<PageAsset> baked_assets(const BatchResult& result, std::vector<AssetPreview> previews,
                                    const BatchRequest& request);

/// `assets` are in the order of the result's, if it has any.
Document bake_page(const BatchResult& result, const std::vector<PageAsset>& assets, const BatchRequest& request);

std::string bank_page(const Bank& bank, const fs::path& file);

std::string flight_page(const Recording& recording);

/// Fails as wrong usage if the page would have no name, or take the place of a bank or a source.
void check_page_path(const char* option, const std::string& path);

}  // namespace aerobake::detail
