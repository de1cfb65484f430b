// Make, Ninja and CMake share no escape for most punctuation, and Ninja has none at all for much of it. So a path
// that has any is named by a symbolic link beside the depfile. All three take a link's time from its file.
#include "batch/depfile.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "base/text.hpp"

namespace aerobake::detail {
namespace {

/// GCC's escapes, which Make and Ninja both read.
std::string escaped(const std::string& path) {
  // The colon of a drive is read as it stands.
  std::string text = fs::path(path).root_name().string();
  for (const char c : path.substr(text.size())) {
    if (c == ' ' || c == '#' || c == ':') text += '\\';
    if (c == '$') text += '$';
    text += c;
  }
  return text;
}

std::set<fs::path> needed_paths(const BatchResult& result, const std::vector<fs::path>& written) {
  std::set<fs::path> needed;
  std::vector<fs::path> folders = result.inputs.folders;
  const bool failed = result.exit_status() != 0;
  for (fs::path path : result.files_read()) {
    if (failed || is_present(path)) {
      needed.insert(path);
      continue;
    }
    // A file that the bake can do without would always be out of date. Its folder's time tells when it comes.
    while (path.has_relative_path() && !is_present(path)) path = path.parent_path();
    if (path.has_relative_path()) folders.push_back(path);
  }
  // A folder that this run writes into would always be newer than the target.
  for (const fs::path& folder : folders) {
    const auto disturbs = [&](const fs::path& file) {
      return file.parent_path() == folder || file == folder || path_below(folder, file);
    };
    if (std::none_of(written.begin(), written.end(), disturbs)) needed.insert(folder);
  }
  return needed;
}

class DepfileWriter {
 public:
  DepfileWriter(const fs::path& file, const fs::path& target)
      : file_(file), target_(target), folder_(absolute_path(file).parent_path()) {
    for_cmake_ = is_folder(folder_ / "CMakeFiles");
    // Hidden, so that no scan takes the links for sources.
    links_ = folder_ / ("." + with_plain_characters(file.filename().string()) + ".links");
    may_link_ = kind_of_file(file) < FileKind::Pipe && !is_device_path(file);
  }

  std::vector<std::string> write(const std::set<fs::path>& needed) {
    std::string text = target_word() + ":";
    std::string empty_rules;
    for (const fs::path& path : needed) {
      const std::optional<std::string> name = is_plain(path) ? path_text(path) : link_to(path);
      if (!name) {
        warnings_.push_back(fmt::format(
            "{}: Make and Ninja cannot read this path, and no link can stand for it, so a change to it starts no bake; "
            "rename it, or put the depfile in a folder with a plain name that allows symbolic links",
            display_path(path)));
        continue;
      }
      text += " \\\n  " + escaped(*name);
      // An empty rule for each keeps Make going after one is deleted.
      empty_rules += escaped(*name) + ":\n";
    }
    replace_file(file_, text + "\n" + empty_rules);
    remove_old_links();
    return std::move(warnings_);
  }

 private:
  /// CMake rewrites a depfile, and loses the escapes of all but spaces.
  bool is_plain(char c) const {
    const std::string_view marks = for_cmake_ ? " +,-./@_!{}()~" : " +,-./@_!{}()~#$:";
    return static_cast<unsigned char>(c) >= 0x80 || is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
           marks.find(c) != std::string_view::npos;
  }

  /// Make takes `a(b)` for a member of an archive, and `~a` for a home folder.
  bool is_plain(const fs::path& path) const {
    const std::string text = path_text(path).substr(path.root_name().string().size());
    return std::all_of(text.begin(), text.end(), [&](char c) { return is_plain(c); }) && !text.starts_with('~') &&
           !text.ends_with(')') && !text.ends_with(':') && !text.ends_with(' ');
  }

  std::string with_plain_characters(std::string text) const {
    std::replace_if(
        text.begin(), text.end(), [&](char c) { return !is_plain(c); }, '_');
    return text;
  }

  /// For a tree that lies in a folder with an odd name. CMake reads paths from its own folder, and a rule that
  /// gives a relative target from the working folder.
  std::optional<std::string> plain_spelling(const fs::path& path) const {
    if (is_plain(path)) return path_text(path);
    const bool from_cmake = for_cmake_ && target_.is_absolute();
    if (!from_cmake && target_.is_absolute()) return std::nullopt;
    const fs::path relative = absolute_path(path).lexically_relative(from_cmake ? folder_ : absolute_path({}));
    return is_plain(relative) ? std::optional(path_text(relative)) : std::nullopt;
  }

  /// No link can stand for the target, since the build knows it by its name.
  std::string target_word() {
    if (const std::optional<std::string> plain = plain_spelling(target_)) return escaped(*plain);
    warnings_.push_back(fmt::format(
        "{}: not every build tool can read this name in a depfile, and may bake too seldom or too often; give the "
        "output a name without punctuation",
        path_text(target_)));
    // Make would stop at these, in this build and in every later one.
    std::string name = path_text(target_);
    const auto stops_make = [](char c) { return std::string_view(";|%=\\\t\n\r").find(c) != std::string_view::npos; };
    std::replace_if(name.begin(), name.end(), stops_make, '_');
    if (name.ends_with('&')) name.back() = '_';
    return escaped(name);
  }

  std::optional<std::string> link_to(const fs::path& path) {
    const fs::path link = links_ / digest_of(path_text(path)).hex();
    std::optional<std::string> name = plain_spelling(link);
    if (!name || !may_link_ || make_link(link, path)) return std::nullopt;
    linked_.insert(link);
    return name;
  }

  void remove_old_links() const {
    std::error_code ignored;
    for (const fs::path& entry : list_folder(links_, ignored)) {
      if (is_link(entry) && !linked_.contains(entry)) std::ignore = remove_file(entry);
    }
  }

  const fs::path& file_;
  const fs::path& target_;
  fs::path folder_;
  fs::path links_;
  bool for_cmake_ = false;
  bool may_link_ = false;  ///< Not beside a device or a pipe.
  std::set<fs::path> linked_;
  std::vector<std::string> warnings_;
};

}  // namespace

std::vector<std::string> write_depfile(const fs::path& file, const fs::path& target, const BatchResult& result,
                                       const std::vector<fs::path>& written) {
  return DepfileWriter(file, target).write(needed_paths(result, written));
}

}  // namespace aerobake::detail
