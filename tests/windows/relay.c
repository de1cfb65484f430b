/* Runs the aerobake.exe beside it with its own arguments, and ends with its exit status. Wine kills a process that is
 * slow to go after it has ended, as one with many threads can be, and Linux then sees a signal for the status. */
#include <windows.h>

int main(void) {
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                     JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
  HANDLE job = CreateJobObjectW(NULL, NULL);
  SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
  AssignProcessToJobObject(job, GetCurrentProcess());

  wchar_t program[MAX_PATH];
  STARTUPINFOW start = {.cb = sizeof start};
  PROCESS_INFORMATION started;
  DWORD status = 99;
  if (SearchPathW(NULL, L"aerobake.exe", NULL, MAX_PATH, program, NULL) != 0 &&
      CreateProcessW(program, GetCommandLineW(), NULL, NULL, TRUE, 0, NULL, NULL, &start, &started)) {
    WaitForSingleObject(started.hProcess, INFINITE);
    GetExitCodeProcess(started.hProcess, &status);
  }
  return (int)status;
}
