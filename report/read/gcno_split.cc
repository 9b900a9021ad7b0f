#include "read/gcno_split.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "read/paths.h"
#include "read/records.h"

namespace mcdc {
namespace {

// Lines past this share one entry, which can only keep more functions together.
constexpr std::uint32_t kLastTrackedLine = 1 << 20;

// Finds, for each function, the first one that has code on one of its lines.
class SharedLines {
 public:
  void begin_function() { earliest_.push_back(static_cast<std::uint32_t>(earliest_.size())); }

  // Two spellings of a path have the same base name.
  void enter(std::string_view source) {
    if (source == source_ && owners_ != nullptr) return;
    source_ = source;
    owners_ = &owners_by_name_[paths::base_name(source)];
  }

  void touch(std::uint32_t line) {
    if (owners_ == nullptr || earliest_.empty()) return;
    line = std::min(line, kLastTrackedLine);
    if (line >= owners_->size()) owners_->resize(line + 1, notes::kNone);
    std::uint32_t& owner = (*owners_)[line];
    owner = std::min(owner, static_cast<std::uint32_t>(earliest_.size() - 1));
    earliest_.back() = std::min(earliest_.back(), owner);
  }

  // Whether a part may start at each function.
  std::vector<bool> cuts() const {
    std::vector<bool> allowed(earliest_.size());
    std::uint32_t reach = notes::kNone;
    for (std::size_t function = earliest_.size(); function-- > 0;) {
      reach = std::min(reach, earliest_[function]);
      allowed[function] = reach == function;
    }
    return allowed;
  }

 private:
  std::unordered_map<std::string_view, std::vector<std::uint32_t>> owners_by_name_;
  std::string_view source_;
  std::vector<std::uint32_t>* owners_ = nullptr;
  std::vector<std::uint32_t> earliest_;
};

// Calls `visit(tag, record, all its bytes)` for each of GCC's records. Returns what precedes them.
std::string_view visit_records(std::string_view bytes, const auto& visit) {
  WordReader words(bytes.substr(kHeaderBytes), parse_header(bytes, kGcnoMagic).value().big_endian);
  words.string();
  words.word();
  const std::string_view heading = bytes.substr(0, bytes.size() - words.rest().size());
  while (!words.at_end()) {
    const std::string_view rest = words.rest();
    const std::uint32_t tag = words.word();
    if (tag == 0 || tag == notes::kRecordTag) break;
    const WordReader record = words.part(words.word());
    visit(tag, record, rest.substr(0, rest.size() - words.rest().size()));
  }
  return heading;
}

}  // namespace

std::string excerpt_gcno(std::string_view bytes, const std::vector<Gcno::Function>& kept) {
  std::unordered_set<std::uint32_t> idents;
  for (const Gcno::Function& function : kept) idents.insert(function.ident);
  std::string records;
  bool keeping = false;
  const auto visit = [&](std::uint32_t tag, WordReader record, std::string_view whole) {
    if (tag == kFunctionTag) keeping = idents.contains(read_function_record(record).ident);
    if (keeping) records += whole;
  };
  const std::string_view heading = visit_records(bytes, visit);
  return records.insert(0, heading);
}

std::vector<std::string> split_gcno(std::string_view bytes, std::size_t count) {
  SharedLines lines;
  std::vector<std::size_t> starts;  // of each function, from the first record
  std::size_t end = 0;
  const auto visit = [&](std::uint32_t tag, WordReader record, std::string_view whole) {
    if (tag == kFunctionTag) {
      starts.push_back(end);
      lines.begin_function();
      // gcov also sets apart the functions that start on one line.
      const FunctionRecord function = read_function_record(record);
      lines.enter(function.source);
      lines.touch(function.first_line);
    } else if (tag == kLinesTag) {
      record.word();
      read_lines_record(
          record, [&](std::string_view source) { lines.enter(source); },
          [&](std::uint32_t line) { lines.touch(line); });
    }
    end += whole.size();
  };
  const std::string_view heading = visit_records(bytes, visit);

  std::vector<std::string> parts;
  std::size_t begin = 0;
  const auto end_part = [&](std::size_t at) {
    parts.emplace_back(heading).append(bytes.substr(heading.size() + begin, at - begin));
    begin = at;
  };
  const std::vector<bool> cuts = lines.cuts();
  for (std::size_t function = 1; function < starts.size(); ++function) {
    if (cuts[function] && starts[function] * count >= end * (parts.size() + 1)) {
      end_part(starts[function]);
    }
  }
  end_part(end);
  return parts;
}

}  // namespace mcdc
