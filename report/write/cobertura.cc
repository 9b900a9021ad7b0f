// Written as text, not through a document tree, which would cost more than all the rest of a run.
#include <fmt/compile.h>
#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <boost/property_tree/detail/xml_parser_utils.hpp>
#include <limits>
#include <map>
#include <set>

#include "notes/utf8.h"
#include "read/paths.h"
#include "write/formats.h"
#include "write/lines.h"

namespace mcdc::write {
namespace {

// Room that stays unused is never touched, and so costs less than growing would.
constexpr std::size_t kRoomPerElement = 100;

enum class Flavour : std::uint8_t { cobertura, jenkins };

std::string xml_text(std::string_view text) {
  return boost::property_tree::xml_parser::encode_char_entities(one_line(text));
}

std::string xml_comment(std::string_view text) {
  std::string safe = one_line(text);
  while (safe.find("--") != std::string::npos) boost::replace_all(safe, "--", "- -");
  return fmt::format("<!-- {} -->\n", safe);
}

struct Rates {
  std::optional<Coverage> lines;  // none: absent
  Coverage branches;              // what `condition-coverage` holds

  Rates& operator+=(const Rates& other) {
    if (other.lines) lines = lines.value_or(Coverage{}) += *other.lines;
    branches += other.branches;
    return *this;
  }
};

// Rounded down. Cobertura itself gives 1 where there is nothing to cover.
std::string rate(const Coverage& coverage) {
  if (coverage.complete()) return "1.0";
  return fmt::format(FMT_COMPILE("0.{:06}"), static_cast<unsigned>(__uint128_t{coverage.covered} *
                                                                   1'000'000 / coverage.total));
}

std::string rate_attributes(const Rates& rates) {
  return fmt::format(FMT_COMPILE(R"(line-rate="{}" branch-rate="{}" complexity="0")"),
                     rates.lines ? rate(*rates.lines) : "NaN", rate(rates.branches));
}

unsigned whole_percent(std::uint64_t part, std::uint64_t total) {
  return static_cast<unsigned>(__uint128_t{part} * 100 / total);
}

// One file's <class>. Each <line> is formatted once, and copied into the methods that span it.
class ClassElement {
 public:
  ClassElement(const Assessment& assessment, const FileAssessment& file, Flavour flavour)
      : assessment_(assessment),
        file_(file),
        flavour_(flavour),
        lines_(reported_lines(*assessment.report, file)) {
    before_.reserve(lines_.size() + 1);
    text_.reserve(lines_.size() * kRoomPerElement);
    Sums sum;
    for (const ReportedLine& line : lines_) {
      before_.push_back(sum);
      sum.branches += add_line(line);
      sum.lines += unit_run(line.hits);
      sum.offset = text_.size();
    }
    before_.push_back(sum);
  }

  Rates rates() const {
    return {file_.counts ? std::optional(file_.counts->lines) : std::nullopt,
            before_.back().branches};
  }

  void append_to(std::string& xml) const {
    const std::string& path = file_.source->path;
    std::string name(paths::base_name(path));
    std::replace(name.begin(), name.end(), '.', '_');
    xml += fmt::format("<class name=\"{}\" filename=\"{}\" {}>\n", xml_text(name), xml_text(path),
                       rate_attributes(rates()));
    if (file_.as_optimised) xml += xml_comment("measured as optimised");
    xml += "<methods>\n";
    std::set<std::string> taken;
    for (const FunctionCount& function : file_.source->functions) {
      // Jenkins refuses a repeated name and signature, as the variants of a constructor have.
      std::string signature = function.symbol == function.name ? "" : " " + function.symbol;
      while (!taken.insert(function.name + signature).second) {
        signature += fmt::format(":{}", function.first_line);
      }
      append_method(xml, function, signature);
    }
    xml.append("</methods>\n<lines>\n").append(text_).append("</lines>\n</class>\n");
  }

 private:
  struct Sums {
    std::size_t offset = 0;
    Coverage lines;
    Coverage branches;
  };

  Tally units_on(const ReportedLine& line) const {
    Tally units;
    for (const std::size_t index : line.decisions) units += assessment_.decisions[index];
    for (const std::size_t index : line.unmeasured) units += assessment_.unmeasured[index];
    return units;
  }

  // Jenkins reads MC/DC only from a line with branches, so where gcov has none, the results of the
  // line's decisions stand in for them.
  Coverage branches_on(const ReportedLine& line, const Tally& units) const {
    if (flavour_ == Flavour::cobertura) return {units.covered, units.total()};
    Coverage branches;
    for (const std::uint64_t taken : line.branches) branches += unit_run(taken);
    if (branches.total != 0 || units.total() == 0) return branches;
    for (const std::size_t index : line.decisions) {
      branches += assessment_.verdict.decisions[index].totals[Criterion::decision];
    }
    return branches.total != 0 ? branches : unit_run(line.hits);
  }

  void add_coverage(std::string_view attribute, const Coverage& coverage) {
    text_ += fmt::format(FMT_COMPILE(R"( {}="{}% ({}/{}){})"), attribute,
                         whole_percent(coverage.covered, coverage.total), coverage.covered,
                         coverage.total, '"');
  }

  // Returns what it wrote as `condition-coverage`.
  Coverage add_line(const ReportedLine& line) {
    constexpr std::uint64_t kMostJenkinsReads = std::numeric_limits<std::int32_t>::max();
    const bool for_jenkins = flavour_ == Flavour::jenkins;
    const Tally units = units_on(line);
    const Coverage branches = branches_on(line, units);
    text_ += fmt::format(FMT_COMPILE(R"(<line number="{}" hits="{}" branch="{}")"), line.number,
                         for_jenkins ? std::min(line.hits, kMostJenkinsReads) : line.hits,
                         branches.total != 0);
    if (branches.total != 0) add_coverage("condition-coverage", branches);
    if (for_jenkins && units.total() != 0) {
      add_coverage("mcdcpair-coverage", {units.covered, units.total()});
    }
    if (units.justified == 0) {
      text_ += "/>\n";
    } else {
      text_ += fmt::format(
          R"xml(><conditions><condition number="0" type="justified" coverage="{}% ({}/{})"/>)xml"
          "</conditions></line>\n",
          whole_percent(units.justified, units.total()), units.justified, units.total());
    }
    return branches;
  }

  void append_method(std::string& xml, const FunctionCount& function,
                     std::string_view signature) const {
    const std::span<const ReportedLine> own =
        lines_between(lines_, function.first_line, function.last_line);
    const std::size_t first = own.data() - lines_.data();
    const Sums& from = before_[first];
    const Sums& to = before_[first + own.size()];
    // Template instances share their lines. One that was never called ran none of them.
    const bool borrows = function.calls == 0 && to.lines.covered != from.lines.covered;
    const auto between = [&](Coverage Sums::*part) {
      return Coverage{borrows ? 0 : (to.*part).covered - (from.*part).covered,
                      (to.*part).total - (from.*part).total};
    };
    xml += fmt::format(FMT_COMPILE("<method name=\"{}\" signature=\"{}\" {}>\n<lines>\n"),
                       xml_text(function.name), xml_text(signature),
                       rate_attributes({between(&Sums::lines), between(&Sums::branches)}));
    if (borrows) {
      for (const ReportedLine& line : own) {
        xml += fmt::format("<line number=\"{}\" hits=\"0\" branch=\"false\"/>\n", line.number);
      }
    } else {
      xml.append(text_, from.offset, to.offset - from.offset);
    }
    xml += "</lines>\n</method>\n";
  }

  const Assessment& assessment_;
  const FileAssessment& file_;
  Flavour flavour_;
  std::vector<ReportedLine> lines_;
  std::string text_;
  std::vector<Sums> before_;  // the sums before each line, and after the last
};

std::string preamble(const Assessment& assessment, Flavour flavour) {
  std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
  if (flavour == Flavour::cobertura) {
    xml += "<!DOCTYPE coverage SYSTEM \"http://cobertura.sourceforge.net/xml/coverage-04.dtd\">\n";
  }
  xml += xml_comment(fmt::format("{}-coverage holds {}",
                                 flavour == Flavour::jenkins ? "mcdcpair" : "condition",
                                 summary(assessment.total, assessment.criterion)));
  for (const std::string& notice : assessment.notices) xml += xml_comment(notice);
  return xml;
}

std::string cobertura_document(const Assessment& assessment, Flavour flavour) {
  struct Package {
    std::vector<ClassElement> classes;
    Rates rates;
  };
  std::map<std::string, Package> packages;
  Rates all;
  std::size_t elements = 0;
  for (const FileAssessment& file : assessment.files) {
    const std::string& path = file.source->path;
    const std::size_t slash = path.rfind('/');
    std::string folder = slash == std::string::npos ? "." : path.substr(0, slash);
    std::replace(folder.begin(), folder.end(), '/', '.');
    Package& package = packages[folder];
    const Rates rates = package.classes.emplace_back(assessment, file, flavour).rates();
    package.rates += rates;
    all += rates;
    elements += 2 * (file.source->lines.size() + file.source->functions.size());
  }

  const Coverage lines = all.lines.value_or(Coverage{});
  std::string xml = preamble(assessment, flavour);
  xml.reserve(elements * kRoomPerElement);
  xml += fmt::format(
      "<coverage {} lines-covered=\"{}\" lines-valid=\"{}\" branches-covered=\"{}\" "
      "branches-valid=\"{}\" version=\"gcov-mcdc {}\" timestamp=\"{}\">\n"
      "<sources>\n<source>{}</source>\n</sources>\n<packages>\n",
      rate_attributes(all), lines.covered, lines.total, all.branches.covered, all.branches.total,
      MCDC_VERSION, assessment.time.value_or(0), xml_text(to_utf8(assessment.report->root)));
  for (const auto& [name, package] : packages) {
    xml += fmt::format("<package name=\"{}\" {}>\n<classes>\n", xml_text(name),
                       rate_attributes(package.rates));
    for (const ClassElement& element : package.classes) element.append_to(xml);
    xml += "</classes>\n</package>\n";
  }
  xml += "</packages>\n</coverage>\n";
  return xml;
}

}  // namespace

std::string cobertura(const Assessment& assessment) {
  return cobertura_document(assessment, Flavour::cobertura);
}

std::string jenkins(const Assessment& assessment) {
  return cobertura_document(assessment, Flavour::jenkins);
}

}  // namespace mcdc::write
