"""Instrumented code is still optimised, and behaves as the optimised program does."""

import pytest

from harness import LEAN

pytestmark = pytest.mark.no_reporter


def test_tail_calls_stay_tail_calls(each_gcc):
    each_gcc.write(
        "a.c",
        """
        int odd(unsigned n, int on);
        __attribute__((noipa)) int even(unsigned n, int on) { return n && on ? odd(n - 1, on) : 0; }
        __attribute__((noipa)) int odd(unsigned n, int on) {
          if (!n) return 1;
          return even(n - 1, on);
        }
        int main(void) { return even(20000001, 1); }
        """,
    )
    each_gcc.build("a.c", flags=["-O2", LEAN])
    # As many frames would overflow the stack.
    each_gcc.run(status=1)


def test_constants_reach_inlined_code(each_gcc):
    each_gcc.write(
        "a.c",
        """
        void defined_nowhere(void);
        static inline __attribute__((always_inline)) int known(int x) {
          if (__builtin_constant_p(x) && x > 9) defined_nowhere();
          return __builtin_constant_p(x) ? x : 0;
        }
        int main(void) { return known(7); }
        """,
    )
    each_gcc.build("a.c", flags=["-O2"])
    each_gcc.run(status=7)
