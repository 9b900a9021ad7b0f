#include "fuzz.h"
#include "notes/utf8.h"
#include "review/parse.h"

void fuzz(std::string_view input) { mcdc::review::parse_toml("fuzz.toml", mcdc::to_utf8(input)); }
