// GCC's headers in the order that they need, and all that differs between its versions.
#pragma once

// GCC's system.h forbids names that these use, so they come first.
#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cstdint>
#include <deque>
#include <fstream>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <sstream>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

// clang-format off
#include "gcc-plugin.h"
#include "plugin-version.h"
#include "tree.h"
#include "cp/cp-tree.h"
#include "gimple.h"
#include "target.h"
#include "tree-pass.h"
#include "ssa.h"
#include "cgraph.h"
#include "context.h"
#include "coverage.h"
#include "diagnostic.h"
#include "fold-const.h"
#include "attribs.h"
#include "langhooks.h"
#include "file-prefix-map.h"
#include "opts.h"
#include "toplev.h"
#include "tree-iterator.h"
#include "gimple-iterator.h"
#include "gimplify.h"
#include "tree-cfg.h"
#include "tree-dfa.h"
#include "tree-eh.h"
#include "cfganal.h"
#include "cfgloop.h"
#include "tree-cfgcleanup.h"
#include "tree-inline.h"
#include "tree-ssa.h"
#include "tree-into-ssa.h"
#include "tree-ssa-propagate.h"
#include "tree-pretty-print.h"
// clang-format on

#undef mix         // inchash.h leaves it behind
#undef seen_error  // from GCC 15, cp-tree.h points it at a function that only C++ has

// Makefile.gcc asks the compiler for this: its headers do not say.
#ifndef MCDC_TARGET
#define MCDC_TARGET ""
#endif

namespace mcdc {

inline constexpr int kGccMajor = GCCPLUGIN_VERSION_MAJOR;
static_assert(kGccMajor >= 14, "the plugin needs GCC 14 or later");

// From GCC 16 the profile pass opens and closes the .gcno itself.
inline constexpr bool kProfilePassClosesNotes = kGccMajor >= 16;

// GCC 14 moves a coroutine's body to another function, and sends no event for that one.
inline constexpr bool kCoroutineBodiesAreUnannounced = kGccMajor == 14;

inline std::string printed(tree node) {
  char* text = print_generic_expr_to_str(node);
  std::string copy = text;
  free(text);
  return copy;
}

// __builtin_expect and its kin, whose value is their first argument.
inline bool is_expectation(const gimple* statement) {
  return gimple_call_builtin_p(statement, BUILT_IN_EXPECT) ||
         gimple_call_builtin_p(statement, BUILT_IN_EXPECT_WITH_PROBABILITY) ||
         gimple_call_internal_p(statement, IFN_BUILTIN_EXPECT);
}

inline bool is_regular_file(const char* path) {
  struct stat status {};
  return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

// Empty if it has none.
inline std::string_view name_of(const_tree declaration) {
  const_tree name = DECL_NAME(declaration);
  return name == nullptr ? "" : std::string_view(IDENTIFIER_POINTER(name), IDENTIFIER_LENGTH(name));
}

}  // namespace mcdc
