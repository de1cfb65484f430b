#include <string_view>

#include "base/failure.hpp"
#include "base/files.hpp"
#include "cli/arguments.hpp"
#include "cli/console.hpp"
#include "commands/commands.hpp"
#include "import/workers.hpp"
#include "system/process.hpp"

int main(int argc, char** argv) {
  namespace detail = aerobake::detail;
  try {
    if (argc == 2 && std::string_view(argv[1]) == detail::worker_argument) return detail::serve_imports();
    detail::prepare_process();
    detail::guard_writes_against_signals();
    const detail::Commands commands = detail::make_commands();
    int status = 0;
    if (detail::Command* command = detail::parse_command_line(argc, argv, commands, status)) status = command->run();
    detail::flush_results();
    return status;
  } catch (const detail::Failure& failure) {
    detail::print_error(failure.what());
    return static_cast<int>(failure.fault());
  } catch (const std::filesystem::filesystem_error& error) {
    detail::print_error(error.what());
    return static_cast<int>(detail::Fault::Io);
  } catch (const std::exception& error) {
    detail::print_error(error.what());
    return static_cast<int>(detail::Fault::Input);
  }
}
