#include "generate/toolchain/compile_command.h"

#include <fmt/core.h>
#include <wordexp.h>

#include <algorithm>
#include <filesystem>
#include <optional>
#include <span>

#include "install/compiler.h"
#include "model/error.h"
#include "support/files.h"
#include "support/json_reader.h"

namespace mcdc::generate {
namespace {

namespace fs = std::filesystem;

using Words = std::initializer_list<std::string_view>;

bool is_one_of(std::string_view word, Words choices) {
  return std::find(choices.begin(), choices.end(), word) != choices.end();
}

bool starts_with_one_of(std::string_view word, Words prefixes) {
  return std::any_of(prefixes.begin(), prefixes.end(),
                     [&](std::string_view prefix) { return word.starts_with(prefix); });
}

bool takes_next_word(std::string_view flag) {
  return is_one_of(flag, {"-I",
                          "-D",
                          "-U",
                          "-B",
                          "-x",
                          "-include",
                          "-imacros",
                          "-isystem",
                          "-iquote",
                          "-idirafter",
                          "-isysroot",
                          "-iprefix",
                          "-iwithprefix",
                          "-Xpreprocessor",
                          "-Xassembler",
                          "--param",
                          "--sysroot",
                          "-specs",
                          "-o",
                          "-MF",
                          "-MT",
                          "-MQ",
                          "-L",
                          "-l",
                          "-T",
                          "-u",
                          "-z",
                          "-Xlinker",
                          "-aux-info",
                          "-dumpbase",
                          "-dumpbase-ext",
                          "-dumpdir"});
}

// It names an output, concerns the user's link, or would change what is measured or where.
bool is_dropped(std::string_view flag) {
  if (flag.starts_with("-fplugin-arg-mcdc")) {
    return !flag.ends_with("-as-optimised") && flag.find("-max-vectors=") == std::string_view::npos;
  }
  return is_one_of(flag, {"-c", "-S", "-E", "-u", "-z", "--coverage", "-coverage", "-shared",
                          "-nostdlib", "-nostartfiles", "-nodefaultlibs", "-nolibc", "-Xlinker",
                          "-aux-info", "-fsyntax-only", "-pedantic-errors"}) ||
         starts_with_one_of(flag,
                            {"-o", "-M", "-Wp,-M", "-Wl,", "-Wa,-a", "-l", "-L", "-T", "-dump",
                             "-save-temps", "-Werror", "-flto", "-fprofile-", "-fdump-", "-fdeps-",
                             "-fdiagnostics-format", "-ffile-prefix-map"});
}

bool is_same_file(const fs::path& folder, const std::string& path, const std::string& source) {
  std::error_code unreadable;
  return fs::equivalent(folder / path, source, unreadable);
}

CompileCommand parse_command(const std::string& source, const fs::path& folder,
                             std::span<const std::string> words) {
  while (words.size() > 1 && install::is_launcher(words.front())) words = words.subspan(1);
  CompileCommand command{folder, source, source, words.empty() ? "" : words.front(), {}, ""};
  if (command.compiler.find('/') != std::string::npos) command.compiler = folder / command.compiler;
  for (std::size_t at = 1; at < words.size(); ++at) {
    const std::string& word = words[at];
    const std::size_t count = takes_next_word(word) && at + 1 < words.size() ? 2 : 1;
    if (word.starts_with("-fplugin=") &&
        fs::path(word.substr(word.find('=') + 1)).stem() == "mcdc") {
      command.plugin = word.substr(word.find('=') + 1);
    } else if (!word.starts_with('-') && !word.starts_with('@')) {
      if (is_same_file(folder, word, source)) command.source_as_given = word;
    } else if (!is_dropped(word)) {
      const auto kept = words.subspan(at, count);
      command.flags.insert(command.flags.end(), kept.begin(), kept.end());
    }
    at += count - 1;
  }
  return command;
}

std::vector<std::string> words_of_entry(const JsonValue& entry) {
  if (const std::optional<JsonValue> arguments = entry.find("arguments")) return arguments->texts();
  wordexp_t split{};
  if (wordexp(entry["command"].text().c_str(), &split, WRDE_NOCMD) != 0) {
    entry["command"].fail("needs a shell; give the compile command after `--`");
  }
  std::vector<std::string> words(split.we_wordv, split.we_wordv + split.we_wordc);
  wordfree(&split);
  return words;
}

std::optional<CompileCommand> look_up_command(const std::string& source, const fs::path& database) {
  const JsonDocument document(read_json_file(database), database);
  for (const JsonValue& entry : document.root().items()) {
    const fs::path folder = fs::absolute(database).parent_path() / entry["directory"].text();
    if (is_same_file(folder, entry["file"].text(), source))
      return parse_command(source, folder, words_of_entry(entry));
  }
  return {};
}

}  // namespace

CompileCommand find_compile_command(const std::string& source, const std::string& build,
                                    const std::vector<std::string>& words) {
  read_file(source);  // for its message, if the file cannot be read
  const std::string absolute = fs::canonical(source);
  constexpr const char* kDatabase = "compile_commands.json";
  if (!build.empty()) {
    const fs::path database =
        fs::is_directory(build) ? fs::path(build) / kDatabase : fs::path(build);
    if (std::optional<CompileCommand> found = look_up_command(absolute, database)) return *found;
    throw Error(
        ExitStatus::bad_input,
        fmt::format("{}: no command compiles {}; give one after `--`", database.string(), source));
  }
  for (const fs::path folder : {".", "build"}) {
    if (!words.empty() || !fs::exists(folder / kDatabase)) continue;
    if (std::optional<CompileCommand> found = look_up_command(absolute, folder / kDatabase))
      return *found;
  }
  return parse_command(absolute, fs::current_path(), words);
}

}  // namespace mcdc::generate
