#include "generate/measured.h"

#include <algorithm>

#include "model/error.h"
#include "read/paths.h"
#include "review/justified.h"

namespace mcdc::generate {
namespace {

class MeasuredCoverage {
 public:
  MeasuredCoverage(const Report& report, const Subject& subject, const Objectives& objectives)
      : report_(report), subject_(subject), objectives_(objectives), ledger_(objectives) {}

  Ledger take() {
    const SourceFile& file = measured_file(subject_.function(subject_.entry()).file);
    for (const auto& [index, tracked] : objectives_.decisions()) add_decision(index, tracked);
    for (std::uint32_t index = 0; index < objectives_.all().size(); ++index) add_other(index, file);
    return std::move(ledger_);
  }

 private:
  static bool has_same_name(const std::string& first, const std::string& second) {
    return paths::base_name(first) == paths::base_name(second);
  }

  // By its contents, since a saved report may come from another checkout.
  const SourceFile& measured_file(const std::string& path) const {
    const std::vector<notes::File>& compiled = subject_.unit().files;
    const auto now = std::find_if(compiled.begin(), compiled.end(), [&](const notes::File& file) {
      return has_same_name(file.path, path);
    });
    bool is_named = false;
    for (const SourceFile& file : report_.files) {
      if (!has_same_name(file.path, path)) continue;
      is_named = true;
      if (now == compiled.end() || file.md5.empty() || file.md5 == now->md5) return file;
    }
    throw Error(
        ExitStatus::bad_input,
        is_named
            ? path + " has changed since it was measured; build it and run the tests again"
            : "--missing found no coverage of " + path + "; name the folder where it was built");
  }

  template <class Entry>
  bool is_about(const Entry& entry, const notes::Written& written) const {
    return entry.site == written.site && entry.range == written.range &&
           has_same_name(entry.file, subject_.unit().files[written.file].path);
  }

  bool is_excluded(const notes::Written& written) const {
    const std::vector<Excluded>& excluded = report_.review.excluded;
    return std::any_of(excluded.begin(), excluded.end(), [&](const Excluded& each) {
      return each.position == written.range.begin &&
             has_same_name(each.file, subject_.unit().files[written.file].path);
    });
  }

  void add_decision(std::uint32_t index, const Objectives::Tracked& tracked) {
    const notes::Decision& compiled = subject_.unit().decisions[index];
    const auto found =
        std::find_if(report_.decisions.begin(), report_.decisions.end(), [&](const Decision& each) {
          return is_about(each, compiled.written) && each.diagram == compiled.diagram;
        });
    const Decision* measured = found == report_.decisions.end() ? nullptr : &*found;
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
              : is_excluded(compiled.written)) {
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
      if (entry.range.begin == objective.position && has_same_name(entry.file, objective.file) &&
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
