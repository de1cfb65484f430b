#include "base/failure.hpp"
#include "base/files.hpp"
#include "cli/console.hpp"
#include "commands/commands.hpp"
#include "settings/config_file.hpp"

namespace aerobake::detail {
namespace {

class InitCommand : public Command {
 public:
  Usage usage() override {
    return {"init",
            "Write a commented aerobake.toml",
            {{"folder", &folder_, "DIR", "The top of the content tree; by default the working folder"}},
            {"aerobake init content"}};
  }

  int run() override {
    const fs::path file = fs::path(folder_.value_or("")) / config_file_name;
    if (is_present(file))
      fail("{}: the file exists and is left as it is; move it away to get a fresh one", path_text(file));
    replace_file(absolute_path(file), config_template());
    print_status("wrote " + path_text(file));
    return 0;
  }

 private:
  OptionalText folder_;
};

}  // namespace

std::unique_ptr<Command> make_init_command() { return std::make_unique<InitCommand>(); }

}  // namespace aerobake::detail
