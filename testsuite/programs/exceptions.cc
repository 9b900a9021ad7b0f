// An evaluation cut short by an exception records nothing; handlers and clean-ups add no decision.
volatile int hit;
struct Guard { bool on; ~Guard() { hit = 1; } explicit operator bool() const { return on; } };

bool throw_on(int x) {
  if (x == 2) throw x; // want [x == 2]: T F
  return x;
}
void decide(int a, int b, int c) {
  if ((a || b) && throw_on(c)) hit = 2; // want [a] [b] [throw_on(c)]: FTT
}
void with_temporaries(bool a, int c) {
  if (Guard{a} && Guard{throw_on(c)}) hit = 3; // want [Guard{a}] [Guard{throw_on(c)}]: F-
}
int thrown(int a) {
  return a > 0 ? a : throw a; // want [a > 0]: F
}
int main() {
  try { decide(1, 0, 2); } catch (double) { return 1; } catch (int code) { // want none
    if (code == 2 && hit == 0) hit = 4; // want [code == 2] [hit == 0]: TT
  }
  decide(0, 1, 1);
  try { with_temporaries(true, 2); } catch (...) {}
  with_temporaries(false, 2);
  try { thrown(0); } catch (...) {}
}
