#include "read/load.h"

#include <fmt/core.h>

#include <algorithm>

#include "model/error.h"
#include "model/instances.h"
#include "notes/utf8.h"
#include "read/discover.h"
#include "read/objects.h"
#include "read/paths.h"
#include "read/saved_report.h"
#include "support/files.h"
#include "support/json_reader.h"
#include "support/parallel.h"
#include "support/sorted.h"
#include "support/terminal.h"

namespace mcdc {
namespace {

ProjectReview read_saved_reports(const std::vector<std::string>& files, unsigned jobs,
                                 Merger& merger) {
  std::vector<ProjectReview> reviews(files.size());
  Progress progress("reading saved reports", files.size());
  parallel_for(files.size(), jobs, [&](std::size_t index) {
    merger.add(read_saved_report(read_json_file(files[index]), files[index], reviews[index]));
    progress.advance();
  });
  ProjectReview all;
  for (ProjectReview& review : reviews) {
    append(all.justifications, std::move(review.justifications));
    append(all.exclusions, std::move(review.exclusions));
    append(all.excluded, std::move(review.excluded));
  }
  return all;
}

// A saved report names no root, since that differs between checkouts. It is the nearest folder,
// from here or from a report, that holds the most of their files.
std::string root_of_saved_reports(const std::vector<std::string>& reports,
                                  const std::set<std::string>& names) {
  std::vector<std::string> folders = paths::ancestors(paths::current());
  const std::string first = paths::real(*std::min_element(reports.begin(), reports.end()));
  for (std::string& folder : paths::ancestors(paths::parent(first)))
    folders.push_back(std::move(folder));
  std::string root = paths::current();
  std::size_t most = 0;
  for (const std::string& folder : folders) {
    const auto held = static_cast<std::size_t>(
        std::count_if(names.begin(), names.end(), [&](const std::string& name) {
          return paths::is_file(spelled_on_disk(paths::join(folder, name)));
        }));
    if (held > most) std::tie(root, most) = std::pair(folder, held);
    if (most == names.size()) break;
  }
  return root;
}

void add_source_names(const std::vector<Object>& objects, Locator& locator,
                      std::set<std::string>& names) {
  for (std::size_t index = 0; index < objects.size(); ++index) {
    for (const Object::Source& source : objects[index].sources) {
      if (const auto name = locator.name(locator.locate(index, source.path))) {
        names.insert(to_utf8(*name));
      }
    }
  }
}

// With SOURCE arguments the data is most likely not theirs, so it stops nothing.
void refuse_orphans(const Inputs& inputs) {
  if (inputs.orphans.empty()) return;
  const std::string message = fmt::format(
      "no .gcno file was found for {}; name its build folder too, or delete it if its object is "
      "gone",
      inputs.orphans.front());
  if (inputs.sources.empty()) throw Error(ExitStatus::bad_input, message);
  warn(message);
}

void keep_in_scope(Report& report, const Scope& scope) {
  std::set<std::string> left_out;
  for (const SourceFile& file : report.files) {
    if (!scope.admits(file.path)) left_out.insert(file.path);
  }
  if (left_out.empty()) return;
  std::erase_if(report.files, [&](const SourceFile& file) { return left_out.contains(file.path); });
  const auto is_left_out = [&](const auto& entry) { return left_out.contains(entry.file); };
  std::erase_if(report.decisions, is_left_out);
  std::erase_if(report.unmeasured, is_left_out);
}

void require_something(const Report& report, const Scope& scope) {
  if (!report.files.empty()) return;
  if (scope.is_restricted()) {
    throw Error(ExitStatus::usage,
                fmt::format("--filter and --exclude leave no source file to report on; they match "
                            "the start of a path, such as one relative to the root {}",
                            report.root));
  }
  throw Error(ExitStatus::usage, fmt::format("no measured source file lies under the root {}; "
                                             "name the folder of the sources with --root",
                                             report.root));
}

void warn_if_nothing_ran(const Inputs& inputs, const std::vector<Object>& objects) {
  const auto lacks_data = [](const Object& object) { return object.files.data.empty(); };
  if (inputs.saved_reports.empty() && std::all_of(objects.begin(), objects.end(), lacks_data)) {
    warn(
        "no .gcda files were found, so nothing is covered; run the tests, or name the folder "
        "where their data went");
  }
}

void warn_of_versions(const Report& report) {
  for (const SourceFile& file : report.files) {
    if (file.other_versions.empty()) continue;
    warn(fmt::format(
        "the inputs were compiled from {} versions of {}; decisions that differ count apart, and "
        "line counts are those of the version with MD5 {}. Rebuild, or leave out the older input",
        file.other_versions.size() + 1, file.path, file.md5));
  }
}

}  // namespace

Loaded load(const LoadOptions& options) {
  Scope scope(options.filters, options.excludes);
  Inputs inputs = discover(options.where);
  refuse_orphans(inputs);
  Merger merger;
  ProjectReview review = read_saved_reports(inputs.saved_reports, options.jobs, merger);
  std::set<std::string> names = merger.file_names();

  std::vector<Object> objects = survey(std::move(inputs.objects), options.jobs);
  Locator locator(objects, options.root);
  const std::string root = objects.empty() && options.root.empty() && !names.empty()
                               ? root_of_saved_reports(inputs.saved_reports, names)
                               : locator.root();
  scope.set_root(root);
  Loaded loaded;
  // Each main file counts unless an option says otherwise, and then its whole object is read.
  const bool all_are_read =
      options.root.empty() && !scope.is_restricted() && inputs.sources.empty();
  if (!all_are_read && options.detail != GcovDetail::verdicts) {
    add_unlisted_sources(objects, options.jobs);
  }
  if (!inputs.sources.empty()) {
    add_source_names(objects, locator, names);
    scope.select(inputs.sources, names);
    loaded.selection = scope.selection();
  }
  read_objects(objects, locator, scope, options, merger);

  loaded.report = std::move(merger).finish(root);
  loaded.report.review = std::move(review);
  keep_in_scope(loaded.report, scope);
  require_something(loaded.report, scope);
  if (options.expects_data) warn_if_nothing_ran(inputs, objects);
  warn_of_versions(loaded.report);
  if (options.instances) split_instances(loaded.report);
  return loaded;
}

}  // namespace mcdc
