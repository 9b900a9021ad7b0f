/* C folds these ?: to min, max, abs or the test itself. */
volatile int hit;

int smaller(int a, int b) { return a < b ? a : b; } // want [a < b]: T
int larger(int a, int b) { return a >= b ? a : b; } // want [a >= b]: F
int magnitude(int a) { return a < 0 ? -a : a; } // want [a < 0]: T F
int negative(int a) { return a > 0 ? -a : a; } // want [a > 0]: T
int capped(int a) { return a > 100 ? 100 : a; } // want [a > 100]: F
unsigned floored(unsigned a) { return a ? a : 1; } // want [a]: F
int truth(int a) { return a ? 1 : 0; } // want [a]: T
int falsehood(int a, int b) { return a == b ? 0 : 1; } // want [a == b]: T
int bit(int a) { return a & 4 ? 4 : 0; } // want [a & 4]: T
int conjunction(int a, int b) { return a > 0 ? b > 0 : 0; } // want [a > 0]: T ; [b > 0]: F
int clamped(int v, int lo, int hi) {
  return v < lo ? lo : v > hi ? hi : v; // want [v < lo]: F ; [v > hi]: T
}
int same_arms(int a, int v) { return a ? v : v; } // want [a]: T or unmeasured
int omitted(int a, int b) { return a ?: b; } // want [a]: F
const char *word(int n) { return n == 1 ? "" : "s"; } // want [n == 1]: F
void statement(int a) { a ? (void)hit++ : (void)0; } // want [a]: T
int main(void) {
  smaller(1, 2); larger(1, 2); magnitude(-1); magnitude(1); negative(1); capped(3); floored(0);
  truth(2); falsehood(1, 1); bit(4); conjunction(1, 0); clamped(9, 0, 5); same_arms(1, 2);
  omitted(0, 3); word(2); statement(1);
  return 0;
}
