/* With NDEBUG, the argument of assert is no code at all. */
// flags -DNDEBUG
#include <assert.h>

int main(int argc, char **argv) {
  assert(argc == 1 && argv); // want none
  return argc > 1; // want [argc > 1]: F
}
