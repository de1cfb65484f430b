#pragma once

#include "page/document.hpp"
#include "page/recording.hpp"
#include "write/bank_contents.hpp"

namespace aerobake::detail {

/// Adds the flights to a document that lists their bodies. `winds` are the volumes of the recording's field.
void add_playback(Document& document, const Recording& recording, const std::vector<WindEntry>& winds);

}  // namespace aerobake::detail
