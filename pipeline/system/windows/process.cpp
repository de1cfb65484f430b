// Arguments and the environment arrive as UTF-8, since the program's manifest asks for that code page.
#include "system/process.hpp"

#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "system/windows/win32.hpp"

namespace aerobake::detail {

void prepare_process() {
  for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  // In a file or a pipe, messages would otherwise wait for the end of the program.
  std::setvbuf(stderr, nullptr, _IONBF, 0);
  // The console outlives this process.
  static const UINT code_page = GetConsoleOutputCP();
  if (SetConsoleOutputCP(CP_UTF8) != 0) std::atexit([] { SetConsoleOutputCP(code_page); });
}

void handle_interrupts(void (*handler)(int)) {
  for (const int signal : {SIGINT, SIGTERM, SIGBREAK}) std::signal(signal, handler);
}

std::filesystem::path own_program() {
  std::wstring path(32768, L'\0');
  path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
  return path;
}

int own_process_number() { return static_cast<int>(GetCurrentProcessId()); }

std::optional<std::size_t> terminal_columns() {
  HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
  DWORD mode = 0;
  CONSOLE_SCREEN_BUFFER_INFO screen = {};
  if (GetConsoleMode(console, &mode) == 0 || SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) == 0 ||
      GetConsoleScreenBufferInfo(console, &screen) == 0)
    return std::nullopt;
  return static_cast<std::size_t>(screen.srWindow.Right - screen.srWindow.Left + 1);
}

bool shell_expands_wildcards() { return false; }

bool runs_shell_scripts() { return false; }

std::optional<int> run_shell_script(const std::filesystem::path& /*script*/, std::string /*argument*/) {
  return std::nullopt;
}

}  // namespace aerobake::detail
