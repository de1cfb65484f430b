#pragma once

#include <string>
#include <string_view>

namespace aerobake::detail {

std::string encode_base64(std::string_view bytes);
/// Blanks and missing padding are allowed.
std::string decode_base64(std::string_view text);

}  // namespace aerobake::detail
