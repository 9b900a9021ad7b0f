// What every file of the exporter needs. GCC's headers forbid names that standard ones use.
#pragma once

// clang-format off
#include "export/program.h"
#include "notes/encoding.h"
#include "gcc.h"
#include "gimple-low.h"
#include "gimple-walk.h"
#include "internal-fn.h"
#include "stor-layout.h"
#include "tree-dfa.h"
// clang-format on
