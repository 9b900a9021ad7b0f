#include "support/process.h"

#include <fmt/core.h>
#include <sys/wait.h>

// Boost.Process uses std::exchange without including it.
#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/read.hpp>
#include <boost/process/async_pipe.hpp>
#include <boost/process/child.hpp>
#include <boost/process/env.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/extend.hpp>
#include <boost/process/io.hpp>
#include <boost/process/posix.hpp>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <thread>

#include "support/interrupt.h"

namespace mcdc {
namespace {

namespace asio = boost::asio;
namespace bp = boost::process;
namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

constexpr int kNotStarted = 127;
constexpr int kSignalBase = 128;

std::vector<std::string> environment_with(const std::map<std::string, std::string>& changes) {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!changes.contains({*entry, std::strcspn(*entry, "=")})) entries.emplace_back(*entry);
  }
  for (const auto& [name, value] : changes) entries.push_back(name + '=' + value);
  return entries;
}

std::vector<char*> null_terminated(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  for (std::size_t at = 0; at < words.size(); ++at) pointers[at] = words[at].data();
  return pointers;
}

// Boost 1.74's own `args` and `environment` read out of bounds on short and empty strings.
bp::child start(const std::string& program, std::vector<std::string> command,
                const ProcessOptions& options, auto&&... streams) {
  command.front() = program;
  std::vector<std::string> environment = environment_with(options.environment);
  std::vector<char*> arguments = null_terminated(command);
  std::vector<char*> variables = null_terminated(environment);
  const auto prepare = [&](auto& executor) {
    executor.cmd_line = arguments.data();
    executor.env = variables.data();
    sigset_t none;
    sigemptyset(&none);
    pthread_sigmask(SIG_SETMASK, &none, nullptr);
    if (options.capture) setpgid(0, 0);
    if (!options.folder.empty() && chdir(options.folder.c_str()) != 0) _exit(kNotStarted);
  };
  return bp::child(bp::exe = program, streams..., bp::extend::on_exec_setup = prepare,
                   bp::posix::use_vfork);
}

int run_captured(const std::string& program, const std::vector<std::string>& command,
                 const ProcessOptions& options, ProcessResult& result) {
  asio::io_context events;
  // One start at a time, or a child would inherit another's pipe and hold it open.
  std::unique_lock lock(leftovers().mutex);
  bp::async_pipe output(events);
  bp::async_pipe errors(events);
  bp::child child = start(program, command, options, (bp::std_in < bp::null),
                          (bp::std_out > output), (bp::std_err > errors));
  const int group = child.id();
  leftovers().process_groups.insert(group);
  lock.unlock();

  const auto at_end = [](const boost::system::error_code& /*end*/, std::size_t /*size*/) {};
  asio::async_read(output, asio::dynamic_buffer(result.output), at_end);
  asio::async_read(errors, asio::dynamic_buffer(result.errors), at_end);
  if (options.time_limit) {
    const Clock::time_point deadline = Clock::now() + *options.time_limit;
    events.run_until(deadline);
    while (child.running() && Clock::now() < deadline) {
      std::this_thread::sleep_for(std::chrono::microseconds(200));
    }
    result.timed_out = child.running() || !events.stopped();
    if (result.timed_out) kill(-group, SIGKILL);
  } else {
    events.run();
  }
  child.wait();
  lock.lock();
  leftovers().process_groups.erase(group);
  return child.native_exit_code();
}

int run_attached(const std::string& program, const std::vector<std::string>& command,
                 const ProcessOptions& options) {
  bp::child child = start(program, command, options);
  child.wait();
  return child.native_exit_code();
}

ProcessResult not_started(std::string_view cause) {
  ProcessResult result;
  result.status = kNotStarted;
  result.failure = fmt::format("could not be started: {}", cause);
  return result;
}

}  // namespace

std::vector<std::string> search_path() {
  return boost::this_process::environment()["PATH"].to_vector();
}

std::optional<std::string> find_program(const std::string& name) {
  const bool is_path = name.find('/') != std::string::npos;
  for (const std::string& folder : is_path ? std::vector<std::string>{"."} : search_path()) {
    const fs::path path = fs::current_path() / folder / name;
    std::error_code ignored;
    if (access(path.c_str(), X_OK) == 0 && fs::is_regular_file(path, ignored)) return path;
  }
  return {};
}

ProcessResult run_process(const std::vector<std::string>& command, const ProcessOptions& options) {
  const std::optional<std::string> program = find_program(command.at(0));
  if (!program) return not_started("no such program");
  ProcessResult result;
  int ending = 0;
  try {
    ending = options.capture ? run_captured(*program, command, options, result)
                             : run_attached(*program, command, options);
  } catch (const bp::process_error& error) {
    return not_started(error.code().message());
  }
  result.status = WIFSIGNALED(ending) ? kSignalBase + WTERMSIG(ending) : WEXITSTATUS(ending);
  if (result.timed_out) {
    result.failure = "ran out of time";
  } else if (WIFSIGNALED(ending)) {
    result.failure =
        fmt::format("was killed by signal {} ({})", WTERMSIG(ending), strsignal(WTERMSIG(ending)));
  } else if (result.status != 0) {
    result.failure = fmt::format("exited with status {}", result.status);
  }
  return result;
}

}  // namespace mcdc
