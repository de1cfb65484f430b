// This process and its terminal.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>

namespace aerobake::detail {

/// Makes the standard streams carry bytes unchanged, and the terminal show UTF-8. Call it before any thread starts.
void prepare_process();

/// Calls `handler` with the signal when the user or the system asks this process to end.
void handle_interrupts(void (*handler)(int));

std::filesystem::path own_program();
int own_process_number();

/// The width of standard error, if that is a terminal which takes escape sequences.
std::optional<std::size_t> terminal_columns();

/// False where a program must expand the wildcards in its own arguments.
bool shell_expands_wildcards();

/// False where there is no POSIX shell.
bool runs_shell_scripts();

/// Runs `sh SCRIPT ARGUMENT` while it holds a lock on the script's folder. Returns the exit status, which is -1 after
/// a signal, or nothing if the shell did not start.
std::optional<int> run_shell_script(const std::filesystem::path& script, std::string argument);

}  // namespace aerobake::detail
