#include "system/paths.hpp"

#include <algorithm>
#include <cstdlib>

#include "system/windows/win32.hpp"

namespace aerobake::detail {
namespace {

char upper_case(char c) { return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c; }

bool is_device_name(std::string name) {
  std::ranges::transform(name, name.begin(), upper_case);
  if (name.size() == 4 && name[3] >= '1' && name[3] <= '9') return name.starts_with("COM") || name.starts_with("LPT");
  return name == "CON" || name == "PRN" || name == "AUX" || name == "NUL";
}

/// With backslashes.
std::wstring full_name(const fs::path& path) {
  if (path.empty()) return full_name(L".");
  // Windows would turn the whole path into that of the device.
  if (is_reserved_name(path)) return (full_name(path.parent_path()) / path.filename()).native();
  std::wstring name(GetFullPathNameW(path.c_str(), 0, nullptr, nullptr), L'\0');
  name.resize(GetFullPathNameW(path.c_str(), static_cast<DWORD>(name.size()), name.data(), nullptr));
  return name.empty() ? path.native() : name;
}

}  // namespace

int standard_stream(const fs::path& path) {
  const char* const names[] = {"/dev/stdin", "/dev/stdout", "/dev/stderr"};
  const auto* const found = std::ranges::find(names, path_text(path.root_directory() / path.relative_path()));
  return found == std::end(names) ? -1 : static_cast<int>(found - names);
}

std::wstring literal_name(const fs::path& path) {
  if (is_device_path(path)) return path.filename().native();
  const std::wstring name = full_name(path);
  if (name.starts_with(LR"(\\?\)") || name.starts_with(LR"(\\.\)")) return name;
  return name.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + name.substr(1) : LR"(\\?\)" + name;
}

std::string path_text(const fs::path& path) {
  std::string text = path.string();
  std::ranges::replace(text, '\\', '/');
  if (text.starts_with("//?/UNC/")) text.erase(1, 6);
  if (text.starts_with("//?/") && text.find(':') == 5) text.erase(0, 4);
  if (text.find(':') == 1) text[0] = upper_case(text[0]);
  return text;
}

bool same_path_text(std::string_view a, std::string_view b) {
  const auto wide = [](std::string_view text) { return fs::path(decode_path(std::string(text))); };
  return a == b || CompareStringOrdinal(wide(a).c_str(), -1, wide(b).c_str(), -1, TRUE) == CSTR_EQUAL;
}

std::string decode_path(std::string bytes) {
  const auto size = static_cast<int>(bytes.size());
  if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, bytes.data(), size, nullptr, 0) != 0) return bytes;
  UINT code_page = 0;
  GetLocaleInfoW(LOCALE_SYSTEM_DEFAULT, LOCALE_IDEFAULTANSICODEPAGE | LOCALE_RETURN_NUMBER,
                 reinterpret_cast<wchar_t*>(&code_page), sizeof code_page / sizeof(wchar_t));
  std::wstring wide(bytes.size(), L'\0');
  wide.resize(static_cast<std::size_t>(MultiByteToWideChar(code_page, 0, bytes.data(), size, wide.data(), size)));
  return fs::path(wide).string();
}

fs::path absolute_path(const fs::path& path) {
  std::string text = path_text(full_name(path));
  while (text.size() > std::size("C:") && text.ends_with('/')) text.pop_back();
  return text;
}

const char* null_device() { return "NUL"; }

bool is_device_path(const fs::path& path) {
  return standard_stream(path) >= 0 || is_device_name(path.filename().string());
}

bool is_reserved_name(const fs::path& path) {
  const std::string name = path.filename().string();
  return is_device_name(name.substr(0, name.find('.')));
}

fs::path user_cache_folder() {
  const wchar_t* folder = _wgetenv(L"LOCALAPPDATA");
  return folder != nullptr ? folder : L"";
}

}  // namespace aerobake::detail
