#include "base/base64.hpp"

#include <absl/strings/escaping.h>

#include "base/failure.hpp"

namespace aerobake::detail {

std::string encode_base64(std::string_view bytes) { return absl::Base64Escape({bytes.data(), bytes.size()}); }

std::string decode_base64(std::string_view text) {
  std::string bytes;
  if (!absl::Base64Unescape({text.data(), text.size()}, &bytes))
    fail("its embedded data is not valid base64; export the file again");
  return bytes;
}

}  // namespace aerobake::detail
