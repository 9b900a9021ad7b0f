// The same folding in C++, which folds the initialisers of variables as it parses them.
#define _Bool bool
#include "folding.c"
