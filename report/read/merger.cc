#include "read/merger.h"

#include <algorithm>
#include <span>
#include <utility>

#include "notes/encoding.h"
#include "read/paths.h"
#include "read/unite.h"
#include "support/files.h"
#include "support/source_text.h"

namespace mcdc {
namespace {

using UnmeasuredKind = notes::Unmeasured::Kind;

// Where a macro is defined is left out: its tokens are part of the site, and a system header has
// another path in each toolchain.
auto identity(const Condition& condition) {
  return std::tie(condition.operand, condition.range, condition.from_source, condition.text);
}

// Of two at one site.
bool same_identity(const Decision& left, const Decision& right) {
  return left.range == right.range && left.diagram == right.diagram &&
         std::equal(left.conditions.begin(), left.conditions.end(), right.conditions.begin(),
                    [](const Condition& one, const Condition& other) {
                      return identity(one) == identity(other);
                    });
}

auto identity(const Unmeasured& entry) {
  return std::tie(entry.site, entry.range, entry.kind, entry.operands, entry.whole, entry.paths);
}

template <class Value>
void keep_least(Value& kept, Value& other) {
  if (kept.empty() || (!other.empty() && other < kept)) kept = std::move(other);
}

void unite_wording(auto& into, auto& more) {
  keep_least(into.function, more.function);
  keep_least(into.text, more.text);
  into.order = std::min(into.order, more.order);
  into.fingerprint = std::min(into.fingerprint, more.fingerprint);
  unite_sorted(into.versions, more.versions);
}

std::string encoded(const auto&... records) {
  notes::Writer writer;
  writer(records...);
  return writer.take();
}

// In one file: by line and column, the outer one first.
std::strong_ordering compare_places(const auto& left, const auto& right) {
  return std::tie(left.range.begin, right.range.end, left.order, left.site) <=>
         std::tie(right.range.begin, left.range.end, right.order, right.site);
}

bool precedes(const Decision& left, const Decision& right) {
  if (const std::strong_ordering order = compare_places(left, right); order != 0) return order < 0;
  if (left.conditions.front().operand != right.conditions.front().operand) {
    return left.conditions.front().operand < right.conditions.front().operand;
  }
  return encoded(left.diagram, left.conditions) < encoded(right.diagram, right.conditions);
}

bool precedes(const Unmeasured& left, const Unmeasured& right) {
  const std::strong_ordering order = compare_places(left, right);
  return order != 0 ? order < 0 : identity(left) < identity(right);
}

// Entries are large, so each moves once. They come mostly in order, which is quick to sort.
template <class Entry>
void move_in_source_order(std::vector<Entry>& entries, std::vector<std::size_t> indices,
                          std::vector<Entry>& sorted) {
  std::sort(indices.begin(), indices.end());
  std::stable_sort(indices.begin(), indices.end(), [&](std::size_t left, std::size_t right) {
    return precedes(entries[left], entries[right]);
  });
  for (const std::size_t index : indices) sorted.push_back(std::move(entries[index]));
}

void sum_instances(Decision& decision) {
  std::sort(decision.instances.begin(), decision.instances.end(),
            [](const Instance& left, const Instance& right) { return left.name < right.name; });
  for (Instance& instance : decision.instances) {
    std::sort(instance.typed.begin(), instance.typed.end(),
              [](const auto& left, const auto& right) { return encoded(left) < encoded(right); });
    unite(decision.vectors, instance.vectors);
    unite(decision.gcov, instance.gcov);
    decision.gcov_regroups = decision.gcov_regroups || instance.gcov_regroups;
  }
}

// The hashes of a file as it is, and as a checkout with other line endings has it.
std::vector<std::string> md5s_on_disk(const std::string& path) {
  const std::optional<std::string> bytes = read_file_if_readable(spelled_on_disk(path));
  if (!bytes) return {};
  std::string with_lf;
  std::string with_crlf;
  for (const char byte : *bytes) {
    if (byte == '\r') continue;
    if (byte == '\n') with_crlf += '\r';
    with_lf += byte;
    with_crlf += byte;
  }
  return {md5_of(*bytes), md5_of(with_lf), md5_of(with_crlf)};
}

// The version on disk comes first. Counts from objects whose notes do not list the file join it.
SourceFile choose_version(std::map<std::string, SourceFile>& versions, const std::string& root) {
  std::vector<std::string> alike;
  if (versions.size() - versions.count("") > 1) {
    alike = md5s_on_disk(paths::join(root, versions.begin()->second.path));
    std::erase_if(alike, [&](const std::string& md5) { return !versions.contains(md5); });
  }
  const auto first_known = versions.upper_bound("");
  if (alike.empty() && first_known != versions.end()) alike.push_back(first_known->first);
  alike.emplace_back();
  SourceFile file = std::move(versions.extract(alike.front()).mapped());
  for (const std::string& md5 : alike) {
    if (auto same = versions.extract(md5)) unite(file, std::move(same.mapped()));
  }
  for (auto& [md5, version] : versions) file.other_versions.push_back(std::move(version));
  return file;
}

}  // namespace

std::vector<std::size_t> Merger::add(Contribution more) {
  const std::lock_guard lock(mutex_);
  for (Build& build : more.builds) {
    const auto [known, added] = builds_.try_emplace(
        {build.compiler, build.target, build.language, build.flags, build.lean, build.as_optimised},
        build);
    std::vector<std::string>& mains = known->second.main_files;
    if (!added) mains.insert(mains.end(), build.main_files.begin(), build.main_files.end());
  }
  for (SourceFile& file : more.files) {
    SourceFile& known = files_[file.path][file.md5];
    known.path = file.path;
    known.md5 = file.md5;
    unite(known, std::move(file));
  }
  if (decisions_.empty()) decisions_.reserve(2 * more.decisions.size());
  std::vector<std::size_t> handles;
  handles.reserve(more.decisions.size());
  auto file = entries_.end();
  for (Decision& decision : more.decisions) {
    if (file == entries_.end() || file->first != decision.file) {
      file = entries_.try_emplace(decision.file).first;
    }
    handles.push_back(add_decision(std::move(decision), file->second.decisions));
  }
  for (Unmeasured& entry : more.unmeasured) add_unmeasured(std::move(entry));
  return handles;
}

void Merger::add(std::vector<std::pair<std::size_t, Instance>> measurements) {
  const std::lock_guard lock(mutex_);
  for (auto& measured : measurements) add_instance(measured.first, std::move(measured.second));
}

std::size_t Merger::add_decision(Decision decision, BySite& sites) {
  std::vector<Instance> instances = std::exchange(decision.instances, {});
  const auto [first, last] = sites.equal_range(decision.site);
  const auto found = std::find_if(first, last, [&](const auto& known) {
    return same_identity(decisions_[known.second], decision);
  });
  const std::size_t index = found == last ? decisions_.size() : found->second;
  if (found == last) {
    sites.emplace(decision.site, index);
    if (instances.size() == 1) decision.instances.swap(instances);
    decisions_.push_back(std::move(decision));
  } else {
    Decision& known = decisions_[index];
    unite_wording(known, decision);
    keep_least(known.constants, decision.constants);
    known.as_optimised = known.as_optimised || decision.as_optimised;
    for (std::size_t at = 0; at < known.conditions.size(); ++at) {
      notes::Macro& kept = known.conditions[at].macro;
      notes::Macro& other = decision.conditions[at].macro;
      if (std::tie(other.name, other.path, other.line) <
          std::tie(kept.name, kept.path, kept.line)) {
        kept = std::move(other);
      }
    }
  }
  for (Instance& instance : instances) add_instance(index, std::move(instance));
  return index;
}

void Merger::add_instance(std::size_t decision, Instance instance) {
  std::vector<Instance>& known = decisions_[decision].instances;
  if (known.empty()) return known.push_back(std::move(instance));
  if (known.front().name == instance.name) return unite(known.front(), std::move(instance));
  const auto [found, added] = instances_.try_emplace({decision, instance.name}, known.size());
  if (added) return known.push_back(std::move(instance));
  unite(known[found->second], std::move(instance));
}

void Merger::add_unmeasured(Unmeasured entry) {
  BySite& sites = entries_[entry.file].unmeasured;
  for (auto [at, last] = sites.equal_range(entry.site); at != last; ++at) {
    Unmeasured& known = unmeasured_[at->second];
    if (identity(known) != identity(entry)) continue;
    unite_wording(known, entry);
    keep_least(known.reason, entry.reason);
    return;
  }
  sites.emplace(entry.site, unmeasured_.size());
  unmeasured_.push_back(std::move(entry));
}

std::set<std::string> Merger::file_names() const {
  std::set<std::string> names;
  for (const auto& [path, versions] : files_) names.insert(names.end(), path);
  return names;
}

// notes::Unmeasured::Kind gives the rules. Once void, an entry stays so whatever is added later.
bool Merger::is_void(const Unmeasured& entry, const SourceFile& file,
                     const FileEntries& entries) const {
  if (entry.kind != UnmeasuredKind::not_compiled && entry.kind != UnmeasuredKind::folded) {
    return false;
  }
  std::set<std::uint32_t> measured;
  for (auto [at, last] = entries.decisions.equal_range(entry.site); at != last; ++at) {
    const Decision& decision = decisions_[at->second];
    for (const Condition& condition : decision.conditions) measured.insert(condition.operand);
  }
  if (entry.kind == UnmeasuredKind::folded) {
    return std::all_of(entry.operands.begin(), entry.operands.end(),
                       [&](std::uint32_t operand) { return measured.contains(operand); });
  }
  const auto is_constant_in = [&](const SourceFile& version) {
    return std::binary_search(version.constant_sites.begin(), version.constant_sites.end(),
                              entry.site);
  };
  const auto [first, last] = entries.unmeasured.equal_range(entry.site);
  return !measured.empty() || is_constant_in(file) ||
         std::any_of(file.other_versions.begin(), file.other_versions.end(), is_constant_in) ||
         std::any_of(first, last, [&](const auto& known) {
           return unmeasured_[known.second].kind != UnmeasuredKind::not_compiled;
         });
}

Report Merger::finish(const std::string& root) && {
  Report report;
  report.root = root;
  for (auto& [key, build] : builds_) {
    sort_unique(build.main_files);
    report.builds.push_back(std::move(build));
  }
  for (auto& [path, versions] : files_) report.files.push_back(choose_version(versions, root));

  report.decisions.reserve(decisions_.size());
  for (const auto& [path, entries] : entries_) {
    const SourceFile& file = source_of(report, path, {});
    std::vector<std::size_t> standing;
    for (const auto& [site, index] : entries.unmeasured) {
      if (!is_void(unmeasured_[index], file, entries)) standing.push_back(index);
      if (file.other_versions.empty()) unmeasured_[index].versions.clear();
    }
    move_in_source_order(unmeasured_, std::move(standing), report.unmeasured);

    std::vector<std::size_t> all;
    for (const auto& [site, index] : entries.decisions) all.push_back(index);
    const std::size_t first = report.decisions.size();
    move_in_source_order(decisions_, std::move(all), report.decisions);
    for (Decision& decision : std::span(report.decisions).subspan(first)) {
      sum_instances(decision);
      if (file.other_versions.empty()) decision.versions.clear();
    }
  }
  return report;
}

}  // namespace mcdc
