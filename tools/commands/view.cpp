#include "cli/arguments.hpp"
#include "commands/commands.hpp"
#include "page/pages.hpp"

namespace aerobake::detail {
namespace {

class ViewCommand : public Command {
 public:
  Usage usage() override {
    return {
        "view",
        "Write a page that shows a bank's bodies and wind, for any browser",
        {bank_option(bank_), {"-o,--output", &output_, "FILE", "The page; it needs no server and no network", true}},
        {"aerobake view props.aero -o props.html"}};
  }

  int run() override {
    check_page_path("--output", *output_);
    replace_file(*output_, bank_page(open_bank(*bank_).bank(), *bank_));
    return 0;
  }

 private:
  OptionalText bank_, output_;
};

}  // namespace

std::unique_ptr<Command> make_view_command() { return std::make_unique<ViewCommand>(); }

}  // namespace aerobake::detail
