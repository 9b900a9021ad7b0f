// The input is a source file with justifications and exclusion markers in its comments.
#include "fuzz.h"
#include "notes/utf8.h"
#include "review/markers.h"
#include "review/parse.h"

void fuzz(std::string_view input) {
  const std::string text = mcdc::to_utf8(input);
  const mcdc::review::Outline outline = mcdc::review::outline_of(text);
  std::vector<std::string> warnings;
  mcdc::review::find_exclusions({}, outline, warnings);
  mcdc::review::parse_comments({}, outline);
}
