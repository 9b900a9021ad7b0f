#include "read/gcno_split.h"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <boost/property_map/vector_property_map.hpp>
#include <optional>
#include <unordered_map>

#include "notes/utf8.h"
#include "read/paths.h"
#include "read/records.h"

namespace mcdc {
namespace {

// Lines past this share one entry, which can only keep more functions together.
constexpr std::uint32_t kLastTrackedLine = 1 << 20;
// gcov is fastest on parts that fit the processor's cache. But for each part it goes through all
// the lines of its sources, and merging each part's counts takes us as long again.
constexpr std::size_t kBestPartBytes = std::size_t{1} << 17;
constexpr std::size_t kLeastPartBytesPerLine = 16;
constexpr std::size_t kMostPartsForSpeed = 64;

class GcnoSplitter {
 public:
  GcnoSplitter(std::string_view bytes, const GcnoFilter& filter)
      : filter_(filter),
        big_endian_(parse_header(bytes, kGcnoMagic).value().big_endian),
        kept_(big_endian_) {
    WordReader words(bytes.substr(kHeaderBytes), big_endian_);
    words.string();
    words.word();
    heading_ = bytes.substr(0, bytes.size() - words.rest().size());
    kept_.reserve(bytes.size());
    for (std::uint32_t tag = words.word(); tag != 0 && tag != notes::kRecordTag;
         tag = words.word()) {
      copy_record(tag, words.part(words.word()));
    }
    end_function();
  }

  SplitGcno split(std::size_t least_parts) {
    const std::string records = kept_.take();
    const std::size_t count = std::max(least_parts, best_part_count(records.size()));
    std::vector<std::size_t> sizes(functions_.size());  // of each set, at its representative
    for (std::size_t index = 0; index < functions_.size(); ++index) {
      sizes[sharing_.find_set(index)] += functions_[index].size;
    }

    SplitGcno result{{}, std::move(paths_)};
    std::unordered_map<std::size_t, std::size_t> part_of_set;
    std::size_t placed = 0;
    for (std::size_t index = 0; index < functions_.size(); ++index) {
      const std::size_t set = sharing_.find_set(index);
      const auto [part, is_new] = part_of_set.try_emplace(set);
      if (is_new) {
        if (placed * count >= records.size() * result.parts.size()) {
          result.parts.push_back({std::string(heading_), {}});
          result.parts.back().bytes.reserve(records.size() / count + sizes[set]);
        }
        part->second = result.parts.size() - 1;
        placed += sizes[set];
      }
      const Function& function = functions_[index];
      result.parts[part->second].bytes.append(records, function.begin, function.size);
      result.parts[part->second].idents.push_back(function.ident);
    }
    return result;
  }

 private:
  using ByFunction = boost::vector_property_map<std::size_t>;

  struct Source {
    std::string number;
    bool wanted = false;
    std::vector<std::uint32_t> owners;  // by line: a function that has it
  };
  struct Function {
    std::uint32_t ident = 0;
    std::size_t begin = 0;  // of its records in `kept_`
    std::size_t size = 0;
  };

  std::size_t best_part_count(std::size_t bytes) const {
    std::size_t lines = 0;
    for (const auto& [path, source] : sources_) lines += source.owners.size();
    return std::clamp<std::size_t>(bytes / std::max(kBestPartBytes, kLeastPartBytesPerLine * lines),
                                   1, kMostPartsForSpeed);
  }

  // As in gcov, spellings that differ by `.` and `..` are one source.
  Source& source_spelled(std::string_view spelling) {
    Source*& source = spellings_[spelling];
    if (source != nullptr) return *source;
    std::string path = to_utf8(spelling);
    const auto [found, added] = sources_.try_emplace(paths::normal(path));
    if (added) {
      found->second = {std::to_string(paths_.size()), filter_.wants_source(path), {}};
      paths_.push_back(std::move(path));
    }
    return *(source = &found->second);
  }

  void enter(std::string_view spelling) {
    if (source_ == nullptr || spelling != spelling_) source_ = &source_spelled(spelling);
    spelling_ = spelling;
    kept_.write_string(source_->number);
    if (!source_->wanted || is_kept_) return;
    is_kept_ = true;
    sharing_.make_set(functions_.size());
  }

  void touch(std::uint32_t line) {
    kept_.write({line});
    if (!is_kept_ || !source_->wanted) return;
    line = std::min(line, kLastTrackedLine);
    if (line >= source_->owners.size()) source_->owners.resize(line + 1, notes::kNone);
    std::uint32_t& owner = source_->owners[line];
    if (owner != notes::kNone && owner != functions_.size()) {
      sharing_.union_set(std::size_t{owner}, functions_.size());
    }
    owner = static_cast<std::uint32_t>(functions_.size());
  }

  void end_function() {
    if (!function_) return;
    function_->size = kept_.size() - function_->begin;
    if (is_kept_) {
      functions_.push_back(*function_);
    } else {
      kept_.cut_to(function_->begin);
    }
    function_.reset();
    is_kept_ = false;
  }

  void copy_function_record(WordReader record) {
    end_function();
    const FunctionRecord read = read_function_record(record);
    if (!filter_.wants_function(read.ident)) return;
    function_ = {read.ident, kept_.size(), 0};
    kept_.write_record(kFunctionTag, [&] {
      kept_.write({read.ident, read.line_checksum, read.cfg_checksum});
      kept_.write_string(read.symbol);
      kept_.write({read.artificial ? 1U : 0U});
      enter(read.source);
      touch(read.first_line);  // gcov sets apart the functions that start on one line
      kept_.write_bytes(record.rest());
    });
  }

  void copy_record(std::uint32_t tag, WordReader record) {
    if (tag == kFunctionTag) return copy_function_record(record);
    if (!function_) return;
    kept_.write_record(tag, [&] {
      if (tag != kLinesTag) return kept_.write_bytes(record.rest());
      kept_.write({record.word()});
      const auto enter_source = [&](std::string_view spelling) {
        kept_.write({0});
        enter(spelling);
      };
      read_lines_record(record, enter_source, [&](std::uint32_t line) { touch(line); });
      kept_.write({0, 0});
    });
  }

  const GcnoFilter& filter_;
  bool big_endian_;
  std::string_view heading_;
  WordWriter kept_;
  std::vector<Function> functions_;
  boost::disjoint_sets<ByFunction, ByFunction> sharing_{ByFunction(), ByFunction()};  // lines
  std::unordered_map<std::string, Source> sources_;  // by normal path
  std::unordered_map<std::string_view, Source*> spellings_;
  std::vector<std::string> paths_;

  // What is being copied.
  std::optional<Function> function_;
  bool is_kept_ = false;
  std::string_view spelling_;
  Source* source_ = nullptr;
};

}  // namespace

SplitGcno split_gcno(std::string_view bytes, std::size_t least_parts, const GcnoFilter& filter) {
  return GcnoSplitter(bytes, filter).split(least_parts);
}

}  // namespace mcdc
