#include "cli/progress.hpp"

#include <algorithm>
#include <cstdio>

#include "base/text.hpp"
#include "cli/console.hpp"
#include "system/process.hpp"

namespace aerobake::detail {
namespace {

std::string counted(std::size_t count, const char* one, const char* several) {
  return fmt::format("{} {}", count, count == 1 ? one : several);
}

}  // namespace

Progress::Progress(bool quiet)
    : quiet_(quiet), terminal_(!quiet && terminal_columns().has_value()), start_(std::chrono::steady_clock::now()) {}

double Progress::elapsed() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

void Progress::start(std::size_t count) {
  total_ = count;
  if (terminal_ && count > 0) draw_bar("");
}

void Progress::draw_bar(const std::string& name) {
  constexpr std::size_t bar_width = 24;
  const std::size_t filled = bar_width * done_ / total_;
  std::string line =
      fmt::format("[{}{}] {}/{}", std::string(filled, '#'), std::string(bar_width - filled, '-'), done_, total_);
  if (done_ > 0) {
    const auto left =
        static_cast<long>(std::ceil(elapsed() * static_cast<double>(total_ - done_) / static_cast<double>(done_)));
    line += fmt::format("  {}:{:02} left  {}", left / 60, left % 60, printable(name));
  }
  const std::size_t columns = terminal_columns().value_or(80);
  std::size_t end = std::min(line.size(), columns - 1);
  while (end < line.size() && (static_cast<unsigned char>(line[end]) & 0xC0) == 0x80) --end;
  std::fputs(("\r" + line.substr(0, end) + "\x1b[K").c_str(), stderr);
  drawn_at_ = elapsed();
}

void Progress::erase_bar() {
  if (drawn_at_ >= 0) std::fputs("\r\x1b[K", stderr);
  drawn_at_ = -1;
}

void Progress::report(const AssetOutcome& outcome) {
  ++done_;
  if (outcome.problem || !outcome.asset.warnings.empty()) erase_bar();
  for (const std::string& warning : outcome.asset.warnings)
    print_warning(display_path(outcome.source->file) + ": " + warning);
  if (outcome.problem) (outcome.problem->fault == Fault::None ? print_status : print_error)(outcome.problem->message);

  if (terminal_) {
    if (drawn_at_ < 0 || done_ == 1 || elapsed() - drawn_at_ > 0.05) draw_bar(outcome.source->relative);
  } else if (!quiet_ && !outcome.problem && !outcome.cached) {
    print_status(fmt::format("[{}/{}] {}: {}, {}", done_, total_, outcome.source->relative,
                             outcome.asset.bodies.empty()
                                 ? counted(outcome.asset.winds.size(), "wind volume", "wind volumes")
                                 : counted(outcome.asset.bodies.size(), "body", "bodies"),
                             format_bytes(outcome.asset.bank.size())));
  }
}

void Progress::tell(const std::string& line) const {
  if (terminal_) std::fputs("\r\x1b[K", stderr);
  if (!quiet_) print_status(line);
}

void Progress::finish(const BatchResult& result, const BatchRequest& request) {
  erase_bar();
  const bool removed = request.prune && !request.check;
  for (const fs::path& orphan : result.orphans) {
    print_status(fmt::format("{}: {}: its source is gone{}", removed ? "removed" : "orphan", display_path(orphan),
                             removed ? "" : "; remove it with --prune"));
  }
  std::size_t written = 0;
  std::size_t stale = 0;
  std::uint64_t bytes = 0;
  for (const BatchOutput& output : result.outputs) {
    bytes += output.bytes;
    written += output.state == OutputState::Written ? 1 : 0;
    if (output.state != OutputState::Stale) continue;
    ++stale;
    print_status(fmt::format("stale: {}; bake again without --check", display_path(output.file)));
  }
  for (const std::string& warning : result.warnings) print_warning(warning);
  for (const std::string& note : result.notes) print_status("note: " + note);
  for (const Problem& problem : result.problems) print_error(problem.message);
  if (quiet_) return;

  const BatchTotals totals = result.totals();
  print_status(fmt::format("{} ({} baked, {} cached, {} failed), {}, {}; {} of {} {}, {} in all; {:.2f} s",
                           counted(result.assets.size(), "file", "files"), totals.baked, totals.cached, totals.failed,
                           counted(totals.bodies, "body", "bodies"), counted(totals.warnings, "warning", "warnings"),
                           request.check ? stale : written, counted(result.outputs.size(), "bank", "banks"),
                           request.check ? "stale" : "written", format_bytes(bytes), elapsed()));
}

}  // namespace aerobake::detail
