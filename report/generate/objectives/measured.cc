#include "generate/objectives/measured.h"

#include <algorithm>

#include "model/error.h"
#include "read/paths.h"
#include "review/justified.h"

namespace mcdc::generate {
namespace {

constexpr auto any_file = [](const auto&) { return true; };

// Of the files that `accepts`, the one whose path ends most like `path`. Null if none has its name.
template <class File>
const File* closest_file(const std::vector<File>& files, const std::string& path,
                         const auto& accepts) {
  const File* closest = nullptr;
  std::size_t longest = 0;
  for (const File& file : files) {
    const std::size_t shared = paths::common_tail('/' + file.path, '/' + path);
    if (shared <= longest || !accepts(file)) continue;
    closest = &file;
    longest = shared;
  }
  return closest;
}

class MeasuredCoverage {
 public:
  MeasuredCoverage(const Report& report, const Subject& subject, const Objectives& objectives)
      : report_(report), subject_(subject), objectives_(objectives), ledger_(objectives) {}

  Ledger take() {
    const SourceFile& file = measured_source();
    for (const auto& [index, tracked] : objectives_.decisions()) add_decision(index, tracked);
    for (std::uint32_t index = 0; index < objectives_.all().size(); ++index) add_other(index, file);
    return std::move(ledger_);
  }

 private:
  // By its contents, since a saved report may come from another checkout. Empty if there is none.
  std::string measured_path(const std::string& path) const {
    const notes::File* compiled = closest_file(subject_.unit().files, path, any_file);
    const SourceFile* measured = closest_file(
        report_.files, paths::join(subject_.unit().directory, path), [&](const SourceFile& file) {
          return compiled == nullptr || file.md5.empty() || file.md5 == compiled->md5;
        });
    return measured == nullptr ? "" : measured->path;
  }

  const SourceFile& measured_source() const {
    const std::string& path = subject_.function(subject_.entry()).file;
    const auto found = std::ranges::find(report_.files, measured_path(path), &SourceFile::path);
    if (found != report_.files.end()) return *found;
    throw Error(
        ExitStatus::bad_input,
        closest_file(report_.files, path, any_file) != nullptr
            ? path + " has changed since it was measured; build it and run the tests again"
            : "--missing found no coverage of " + path + "; name the folder where it was built");
  }

  const Decision* measured_decision(const notes::Decision& compiled,
                                    const std::string& path) const {
    const auto found = std::ranges::find_if(report_.decisions, [&](const Decision& each) {
      return each.site == compiled.written.site && each.range == compiled.written.range &&
             each.file == path && each.diagram == compiled.diagram &&
             std::ranges::equal(each.conditions, compiled.conditions, {}, &Condition::operand,
                                &Condition::operand) &&
             (each.template_name.empty() || each.function == compiled.instance);
    });
    return found == report_.decisions.end() ? nullptr : &*found;
  }

  void add_decision(std::uint32_t index, const Objectives::Tracked& tracked) {
    const notes::Decision& compiled = subject_.unit().decisions[index];
    const std::string path = measured_path(subject_.unit().files[compiled.written.file].path);
    const Decision* measured = measured_decision(compiled, path);
    const bool is_excluded =
        std::ranges::any_of(report_.review.excluded, [&](const Excluded& each) {
          return each.position == compiled.written.range.begin && each.file == path;
        });
    std::map<Objective::Kind, std::vector<review::Standing>> standings;
    if (measured != nullptr) {
      for (const Vector& vector : measured->vectors) {
        ledger_.show(tracked.first_fact + tracked.paths.number_of(vector.values));
        if (subject_.function_of(tracked.blocks.front()) == subject_.entry())
          ledger_.show(Objectives::kEntryFact);
      }
    }
    for (std::uint32_t id = 0; id < objectives_.all().size(); ++id) {
      const Objective& objective = objectives_.all()[id];
      if (objective.decision != index || ledger_.is_met(id)) continue;
      if (measured != nullptr && !standings.contains(objective.kind)) {
        standings[objective.kind] =
            review::standings(*measured, judge(*measured), static_cast<Criterion>(objective.kind));
      }
      if (measured != nullptr
              ? standings[objective.kind][objective.unit] == review::Standing::justified
              : is_excluded) {
        ledger_.waive(id);
        has_justified_gap_ = true;
      }
    }
  }

  // Vectors do not tell which exits were taken. One needs a test if its line never ran, unless a
  // justified outcome may be what leads there.
  void add_other(std::uint32_t index, const SourceFile& file) {
    const Objective& objective = objectives_.all()[index];
    const auto line =
        std::find_if(file.lines.begin(), file.lines.end(),
                     [&](const LineCount& count) { return count.line == objective.position.line; });
    const bool never_ran = line != file.lines.end() && line->hits == 0;
    if (objective.kind == Objective::Kind::exit && (!never_ran || has_justified_gap_))
      ledger_.waive(index);
    if (objective.kind == Objective::Kind::entry && line != file.lines.end() && line->hits != 0) {
      ledger_.show(Objectives::kEntryFact);
    }
    if (objective.kind != Objective::Kind::unmeasured) return;
    for (const Unmeasured& entry : report_.unmeasured) {
      if (entry.range.begin == objective.position && entry.file == measured_path(objective.file) &&
          review::justification_of_whole(entry.review) != nullptr) {
        ledger_.waive(index);
      }
    }
  }

  const Report& report_;
  const Subject& subject_;
  const Objectives& objectives_;
  Ledger ledger_;
  bool has_justified_gap_ = false;
};

}  // namespace

Ledger ledger_from(const Report& report, const Subject& subject, const Objectives& objectives) {
  return MeasuredCoverage(report, subject, objectives).take();
}

}  // namespace mcdc::generate
