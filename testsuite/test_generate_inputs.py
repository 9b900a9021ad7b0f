"""The generated tests reach what can be reached, under the sanitizers, for each kind of input."""

import pytest

from devtools.controllers import controllers
from harness.generated import generate, outcomes


@pytest.mark.parametrize("controller", controllers(), ids=str)
def test_firmware_functions_reach_every_feasible_outcome(project, controller):
    generated = generate(project, controller.source, controller.name)
    decisions = generated.measure()
    assert decisions
    assert outcomes(decisions, covered=False) == controller.infeasible
    proved = {f"`{text}` {value}" for text, value in controller.infeasible}
    assert generated.texts("unreachable") == proved
    assert not generated.objectives(status="unknown")


SOURCES = {
    "lists.c": """
        struct node { struct node *next; int key; };
        struct owner { struct node *first; struct owner *self; };
        int f(struct owner *o, const char *begin, const char *end) {
          int n = 0;
          if (!o || o->self != o) return -1;
          for (struct node *at = o->first; at; at = at->next) n += at->key == 7;
          while (begin < end && *begin == ' ') begin++;
          return n == 2;
        }
    """,
    "unions_and_casts.c": """
        typedef struct { char tag; union { double d; long i; const char *s; } as; } value;
        struct context { short mode; const int limit; float gains[2][2]; };
        int f(const value *v, void *opaque) {
          struct context *c = opaque;
          if (c->mode == 3 && c->limit > 9 && c->gains[1][0] < -1.5f) return 3;
          if (v->tag == 'd') return v->as.d > 2.5;
          if (v->tag == 'i') return v->as.i < -4;
          return v->as.s && v->as.s[1] == 'k';
        }
    """,
    "stubs.c": """
        #include <stdio.h>
        #include <stdlib.h>
        struct reading { int ok; float level; };
        struct reading sample(void);
        int read(int port, unsigned char *bytes, unsigned count);
        _Noreturn void panic(const char *why);
        void never_called(void);
        extern const unsigned char weights[];
        extern volatile int mode;
        void other(void) { never_called(); }
        int f(int (*filter)(int)) {
          unsigned char bytes[2];
          char *scratch = malloc(4);
          if (!scratch) panic("memory");
          free(scratch);
          if (read(1, bytes, 2) == 2 && bytes[1] == 0x7e) fprintf(stderr, "%d", mode);
          if (filter && filter(1) > filter(2)) return weights[3] > 5;
          return sample().ok && sample().level > 1.5f;
        }
    """,
    "library.c": """
        #include <assert.h>
        #include <ctype.h>
        #include <stdarg.h>
        #include <string.h>
        static int sum(int count, ...) {
          va_list list;
          int total = 0;
          va_start(list, count);
          while (count--) total += va_arg(list, int);
          va_end(list);
          return total;
        }
        static inline int f(const char *command, unsigned flags, short a, int b) {
          int product;
          char copy[8];
          if (strlen(command) >= sizeof copy) return -1;
          strcpy(copy, command);
          if (strcmp(copy, "reset") == 0 || isdigit((unsigned char)copy[0])) return 1;
          if (__builtin_mul_overflow(b, 1000, &product)) return 2;
          return __builtin_popcount(flags) == 3 && sum(2, a, 5) == 12;
        }
    """,
    "delay.c": """
        int f(int x) {
          for (volatile int wait = 0; wait < 60000; wait++) {}
          return x > 2;
        }
    """,
    "atomics.c": """
        #include <stdatomic.h>
        atomic_int events;
        int f(int expected) {
          if (atomic_fetch_add(&events, 1) > 3 && atomic_load(&events) == 9) return 1;
          return atomic_compare_exchange_strong(&events, &expected, 0) ? 2 : 3;
        }
    """,
    "undefined.c": """
        static const int table[4] = {1, 2, 3, 4};
        int f(int a, int b, int shift, float x, int *p) {
          int r = 100 / b + table[a] + (1 << shift) + (int)x + *p;
          if (a > 2 && b < 0 && shift > 20 && x > 1e6f) return r;
          return *p > 2000000000;
        }
    """,
    "names.c": """
        int result;
        extern const int limit, limit_;
        int f(int default_, const char *_case) {
          return result == 4 && default_ > limit && *_case > limit_;
        }
    """,
    "free_functions.cc": """
        #include <algorithm>
        #include <array>
        namespace drive {
        enum class Gear : unsigned char { park = 1, reverse, forward };
        struct Base { int id = 5; };
        struct State : Base { Gear gear : 2; bool brake = true; std::array<int, 3> wheels; };
        int speed_limit(Gear);
        namespace { int shifts; }
        int f(const State& state, Gear wanted, int& speed) {
          if (state.id != 0 && state.gear == Gear::reverse && !state.brake) return -1;
          if (std::max(speed, state.wheels[2]) > speed_limit(wanted) || shifts > 3) return 0;
          return wanted == Gear::forward;
        }
        }
    """,
}


@pytest.mark.parametrize("name", SOURCES)
@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_each_kind_of_input(project, name, level):
    project.write(name, SOURCES[name])
    generated = generate(project, name, "f", flags=[level])
    assert {each["status"] for each in generated.objectives()} == {"satisfied"}
    if level == "-O0":
        decisions = generated.measure()
        assert decisions
        assert not outcomes(decisions, covered=False)
