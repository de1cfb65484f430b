// The line is two pipes, which are the worker's standard input and output.
#include "system/worker_process.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <filesystem>
#include <mutex>

#include "system/windows/win32.hpp"
// This one needs windows.h before it.
#include <psapi.h>

namespace aerobake::detail {
namespace {

void require(BOOL succeeded) {
  if (succeeded == 0) throw std::system_error(static_cast<int>(GetLastError()), std::system_category());
}

void set_limits(HANDLE job, DWORD flags, std::uint64_t memory = 0) {
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {};
  limits.BasicLimitInformation.LimitFlags = flags;
  limits.ProcessMemoryLimit = memory;
  SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
}

/// Ends a process unless it is itself destroyed in time.
class Deadline {
 public:
  Deadline(HANDLE process, double seconds) : process_(process) {
    const auto milliseconds = static_cast<DWORD>(std::ceil(std::min(seconds, 1e6) * 1000));
    require(CreateTimerQueueTimer(&timer_, nullptr, expire, this, milliseconds, 0, WT_EXECUTEONLYONCE));
  }
  Deadline(const Deadline&) = delete;
  Deadline& operator=(const Deadline&) = delete;
  ~Deadline() { DeleteTimerQueueTimer(nullptr, timer_, INVALID_HANDLE_VALUE); }

  bool passed() const { return passed_; }

 private:
  static void CALLBACK expire(void* self, BOOLEAN /*fired*/) {
    auto& deadline = *static_cast<Deadline*>(self);
    deadline.passed_ = true;
    TerminateProcess(deadline.process_, 1);
  }

  HANDLE process_;
  HANDLE timer_ = nullptr;
  std::atomic<bool> passed_ = false;
};

}  // namespace

struct WorkerProcess::State {
  Descriptor requests;
  Descriptor replies;
  Handle process;
  Handle job;  ///< The system ends the worker when this closes.
};

WorkerProcess::WorkerProcess(std::vector<std::string> command) : state_(std::make_unique<State>()) {
  // No other worker may start while this one's ends can be inherited, or it would hold them open.
  static std::mutex starting;
  const std::scoped_lock lock(starting);
  HANDLE reading = nullptr;
  HANDLE writing = nullptr;
  require(CreatePipe(&reading, &writing, nullptr, 0));
  const Handle input(reading);
  state_->requests = descriptor_of(writing);
  require(CreatePipe(&reading, &writing, nullptr, 1 << 20));
  const Handle output(writing);
  state_->replies = descriptor_of(reading);
  for (HANDLE end : {input.get(), output.get()})
    require(SetHandleInformation(end, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT));

  STARTUPINFOW start = {};
  start.cb = sizeof start;
  start.dwFlags = STARTF_USESTDHANDLES;
  start.hStdInput = input.get();
  start.hStdOutput = output.get();
  std::wstring line;
  for (const std::string& word : command) line += L'"' + std::filesystem::path(word).native() + L"\" ";
  PROCESS_INFORMATION started = {};
  require(CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, DETACHED_PROCESS, nullptr, nullptr, &start,
                         &started));
  CloseHandle(started.hThread);
  state_->process.reset(started.hProcess);
  state_->job.reset(CreateJobObjectW(nullptr, nullptr));
  set_limits(state_->job.get(), JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE);
  AssignProcessToJobObject(state_->job.get(), started.hProcess);
}

WorkerProcess::~WorkerProcess() { TerminateProcess(state_->process.get(), 1); }

bool WorkerProcess::write(std::string_view bytes) const {
  return state_->requests.write_all(bytes.data(), bytes.size());
}

WorkerProcess::Reading WorkerProcess::read(void* bytes, std::size_t size, double seconds) const {
  const Deadline deadline(state_->process.get(), seconds);
  const bool done = state_->replies.read_all(bytes, size);
  if (deadline.passed()) return Reading::Late;
  return done ? Reading::Done : Reading::Ended;
}

std::string WorkerProcess::stop() {
  TerminateProcess(state_->process.get(), 1);
  WaitForSingleObject(state_->process.get(), INFINITE);
  DWORD status = 0;
  GetExitCodeProcess(state_->process.get(), &status);
  return fmt::format("exit status {:#x}", status);
}

ParentLine connect_to_parent() {
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
  // What an importer prints must not reach the line.
  const Descriptor nowhere(_open("NUL", _O_WRONLY));
  ParentLine line = {Descriptor(0), Descriptor(_dup(1))};
  _dup2(nowhere.get(), 1);
  for (const int end : {line.requests.get(), line.replies.get()}) _setmode(end, _O_BINARY);
  return line;
}

void limit_own_memory(std::uint64_t bytes) {
  static const Handle job(CreateJobObjectW(nullptr, nullptr));
  PROCESS_MEMORY_COUNTERS used = {};
  GetProcessMemoryInfo(GetCurrentProcess(), &used, sizeof used);
  set_limits(job.get(), JOB_OBJECT_LIMIT_PROCESS_MEMORY, used.PagefileUsage + bytes);
  AssignProcessToJobObject(job.get(), GetCurrentProcess());
}

void limit_own_time(unsigned seconds) {
  static std::unique_ptr<Deadline> deadline;
  deadline = seconds > 0 ? std::make_unique<Deadline>(GetCurrentProcess(), seconds) : nullptr;
}

}  // namespace aerobake::detail
