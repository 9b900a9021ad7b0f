// What is never instantiated is listed, and a template's constraint is no decision.
bool constrained(T)(T x) if (T.sizeof > 1 && is(T : long)) { // want none
  return x > 0 && x < 9; // want unmeasured
}
bool used(T)(T x) @safe if (T.sizeof > 1) { // want none
  return x > 0 && x < 9; // want [x > 0] [x < 9]: TT
}
int contracted(T)(T x)
in { assert(x > 0); } // want unmeasured
do {
  do x--; while (x > 5); // want unmeasured
  return x;
}
bool brief(T)(T x) => x > 0; // want unmeasured
bool briefUsed(T)(T x) => x > 0; // want [x > 0]: T
struct Box(T) if (T.sizeof > 1) { // want none
  T held;
  bool full() { return held != 0; } // want [held != 0]: F
  bool same(U)(U other) if (U.sizeof == T.sizeof) { // want none
    return held == other; // want unmeasured
  }
}
mixin("int mixedIn(int x)\n{ return x > 0; }"); // want unmeasured
mixin("int plain(int x) { return x + 1; }"); // want none
int main() {
  int n;
  mixin("if (n && plain(n)) n++;"); // want unmeasured
  mixin("n++;"); // want none
  Box!int box;
  return used(1) - briefUsed(1) + box.full() + mixedIn(0);
}
