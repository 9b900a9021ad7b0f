// The same folding in C++, which folds the initialisers of variables as it parses them.
// flags -Wno-volatile
#define _Bool bool
#include "folding.c"
