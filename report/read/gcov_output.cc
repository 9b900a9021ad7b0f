#include "read/gcov_output.h"

#include <fmt/core.h>
#include <simdjson.h>

#include <algorithm>
#include <unordered_map>

#include "model/error.h"
#include "notes/utf8.h"
#include "read/paths.h"
#include "read/unite.h"

namespace mcdc {
namespace {

// gcov's output is tens of times the size of what we keep, so it is read as it streams by.
namespace stream = simdjson::ondemand;

// A dump taken inside a running loop can make gcov's counts negative.
std::uint64_t count_in(stream::value value) {
  return static_cast<std::uint64_t>(std::max<std::int64_t>(0, value.get_int64()));
}

std::uint32_t line_in(stream::value value) {
  return static_cast<std::uint32_t>(std::uint64_t(value.get_uint64()));
}

std::uint64_t bits_in(stream::array indices) {
  std::uint64_t bits = 0;
  for (const std::uint64_t index : indices) bits |= std::uint64_t{1} << index % kMostGcovConditions;
  return bits;
}

FunctionCount read_function_count(stream::object object) {
  FunctionCount function;
  function.symbol = std::string_view(object["name"]);
  function.name = std::string_view(object["demangled_name"]);
  function.first_line = line_in(object["start_line"]);
  function.last_line = line_in(object["end_line"]);
  function.calls = count_in(object["execution_count"]);
  return function;
}

ListedDecision read_listed_decision(stream::object object) {
  ListedDecision listed;
  listed.conditions = count_in(object["count"]) / 2;
  listed.missing_true = bits_in(object["not_covered_true"]);
  listed.missing_false = bits_in(object["not_covered_false"]);
  return listed;
}

LineCount read_line_count(stream::object object, std::uint32_t source, GcovTies& ties) {
  LineCount line;
  std::string_view symbol;
  std::vector<ListedDecision> listed;
  for (stream::field field : object) {
    const stream::raw_json_string key = field.key();
    if (key == "line_number") {
      line.line = line_in(field.value());
    } else if (key == "function_name") {
      symbol = field.value().get_string();
    } else if (key == "count") {
      line.hits = count_in(field.value());
    } else if (key == "branches") {
      for (stream::object branch : field.value())
        line.branches.push_back(count_in(branch["count"]));
    } else if (key == "conditions") {
      for (stream::object each : field.value()) listed.push_back(read_listed_decision(each));
    }
  }
  if (!listed.empty()) ties.tie({source, line.line}, symbol, listed);
  return line;
}

std::string_view path_in(stream::value value, std::span<const std::string> numbered) {
  if (numbered.empty()) return value.get_string();
  const std::uint64_t number = value.get_uint64_in_string();
  if (number >= numbered.size()) throw simdjson::simdjson_error(simdjson::INDEX_OUT_OF_BOUNDS);
  return numbered[number];
}

void read_file_counts(stream::object listed, std::uint32_t source, GcovTies& ties,
                      SourceFile& file) {
  file.has_counts = true;
  for (stream::object each : listed["functions"]) {
    file.functions.push_back(read_function_count(each));
  }
  for (stream::object each : listed["lines"]) {
    file.lines.push_back(read_line_count(each, source, ties));
  }
  sum_repeats(file.functions);
  sum_repeats(file.lines);
}

}  // namespace

GcovOutput::GcovOutput(const Gcno& gcno, const notes::Unit& unit)
    : gcno_(gcno), ties_(gcno, unit, index_sources()) {}

// gcov takes `.` and `..` out of some paths, and may so make one file of two spellings.
std::vector<std::uint32_t> GcovOutput::index_sources() {
  std::vector<std::uint32_t> same_as;
  for (const std::string& path : gcno_.sources) {
    const auto index = static_cast<std::uint32_t>(same_as.size());
    same_as.push_back(sources_.try_emplace(paths::normal(path), index).first->second);
  }
  return same_as;
}

std::vector<SourceFile> GcovOutput::read(std::string_view json,
                                         const std::function<bool(const std::string& path)>& wanted,
                                         std::span<const std::string> numbered) {
  std::string converted;
  if (!simdjson::validate_utf8(json)) {
    converted = to_utf8(json) + std::string(kGcovOutputPadding, ' ');
    json = std::string_view(converted).substr(0, converted.size() - kGcovOutputPadding);
  }
  try {
    static_assert(kGcovOutputPadding >= simdjson::SIMDJSON_PADDING);
    stream::parser parser;
    stream::document document = parser.iterate(json, json.size() + kGcovOutputPadding);
    std::vector<SourceFile> files;
    for (stream::object listed : document["files"]) {
      SourceFile file;
      file.path = path_in(listed["file"], numbered);
      const auto known = sources_.find(paths::normal(file.path));
      const std::uint32_t source = known == sources_.end() ? notes::kNone : known->second;
      if (source != notes::kNone) file.path = gcno_.sources[source];
      if (!wanted(file.path)) continue;
      read_file_counts(listed, source, ties_, file);
      files.push_back(std::move(file));
    }
    return files;
  } catch (const simdjson::simdjson_error& error) {
    throw Error(ExitStatus::bad_input,
                fmt::format("cannot read gcov's report on {} ({}); name the gcov of GCC {} with "
                            "--gcov, or use --no-gcov",
                            gcno_.path, error.what(), gcno_.header.gcc_version()));
  }
}

}  // namespace mcdc
