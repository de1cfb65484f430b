#include <algorithm>

#include "aerobake/inspect.hpp"
#include "bank/bank_contents.hpp"
#include "base/text.hpp"
#include "batch/batch.hpp"
#include "cli/arguments.hpp"
#include "cli/console.hpp"
#include "commands/commands.hpp"

namespace aerobake::detail {
namespace {

class PackCommand : public Command {
 public:
  Usage usage() override {
    return {"pack",
            "Merge banks into one",
            {{"banks", &inputs_, "BANK", "Baked .aero files, or folders of them", true},
             {"-o,--output", &output_, "BANK", "The merged bank", true}},
            {"aerobake pack part1.aero part2.aero -o all.aero", "aerobake pack baked -o all.aero"}};
  }

  int run() override {
    check_output_path("--output", *output_, OutputKind::Bank);
    std::vector<std::string> paths = bank_paths();
    if (paths.empty()) fail("nothing to pack: no .aero file was found; check the inputs");
    BankMerger merger;
    const auto is_output = [&](const std::string& path) { return are_one_file(path, *output_); };
    const std::size_t count = paths.size();
    const bool output_is_input = std::erase_if(paths, is_output) > 0;
    for (const std::string& path : paths) merger.add(read_bank(open_bank(path).bank()), path);
    if (output_is_input) add_what_only_the_output_holds(merger);
    std::vector<std::string> notes;
    const std::string bytes = write_bank(merger.contents(&notes));
    for (const std::string& note : notes) print_status("note: " + note);
    replace_file(absolute_path(*output_), bytes);
    print_status(fmt::format("packed {} banks into {}, {}", count, *output_, format_bytes(bytes.size())));
    return 0;
  }

 private:
  /// The output may be an earlier pack of the other banks, so their entries replace its own. Pieces and nodes go with
  /// their whole.
  void add_what_only_the_output_holds(BankMerger& merger) const {
    const MappedBank mapped = open_bank(*output_);
    const Bank& bank = mapped.bank();
    BankContents old = read_bank(bank);
    std::erase_if(old.bodies, [&](const BodyEntry& entry) {
      std::string_view name = entry.name;
      const auto is_in_whole = [&] {
        return bank.find(name) && inspect_body(bank, bank.find(name).index()).role == Role::Whole;
      };
      while (entry.is_node && !is_in_whole() && name.find('/') != std::string_view::npos)
        name = name.substr(0, name.rfind('/'));
      for (Body body = bank.find(name); body; body = bank.body(body.info().parent)) {
        if (merger.has_body(body.name())) return true;
      }
      return false;
    });
    std::erase_if(old.winds, [&](const WindEntry& wind) { return merger.has_wind(wind.name); });
    const std::size_t kept = old.bodies.size() + old.winds.size();
    const std::size_t replaced = bank.body_count() + wind_count(bank) - kept;
    print_status(fmt::format("note: {} is an input too: it keeps {} of its entries, and the other banks replace {}",
                             *output_, kept, replaced));
    merger.add(std::move(old), *output_);
  }

  std::vector<std::string> bank_paths() const {
    std::vector<std::string> paths;
    for (const std::string& input : inputs_) {
      if (!is_folder(input)) {
        paths.push_back(input);
        continue;
      }
      std::error_code error;
      for (const fs::path& file : files_below(input, error)) {
        if (is_bank_path(file)) paths.push_back(path_text(file));
      }
      if (error)
        fail<Fault::Io>("{}: cannot list all of the folder ({}); check its permissions", input, error.message());
    }
    std::sort(paths.begin(), paths.end());
    return paths;
  }

  std::vector<std::string> inputs_;
  OptionalText output_;
};

}  // namespace

std::unique_ptr<Command> make_pack_command() { return std::make_unique<PackCommand>(); }

}  // namespace aerobake::detail
