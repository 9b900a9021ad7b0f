// D's decisions, with their text.
__gshared int hit;
bool held(bool x) { hit++; return x; }

void chains(bool a, bool b, int c) {
  if ((held(a) || held(b)) && c > 2) hit++; // want [held(a)] [held(b)] [c > 2]: FF- FTT T-F
  if (!(a && !b) || c >= 3) hit++; // want [a] [b] [c >= 3]: F-- TFF
}
bool values(int x, int* p) {
  bool ok = x >= 2 && x < 4; // want [x >= 2] [x < 4]: TT
  hit = x > 4 ? 0 : x; // want [x > 4]: F
  if (p is null || *p) hit++; // want [p is null] [*p]: T-
  if (p !is null) {} // want [p !is null]: F or unmeasured
  held(!held(ok)); // want [held(ok)]: T
  return !ok; // want [ok]: T
}
void loops(int n) {
  for (int i = 0; i < n && hit; i++) hit++; // want [i < n] [hit]: TT F-
  while (n > 0) n--; // want [n > 0]: T F
  do n++; while (n < 1); // want [n < 1]: F
}
bool between(T)(T x, T lo, T hi) {
  return lo <= x && x <= hi; // want [lo <= x] [x <= hi]: F- TT
}
void text(bool a, bool b, string größe) {
  if (a /+ || /+ nested +/ b +/ // want [a] [b]: TF
      && /* ) */ b) hit++;
  if (größe == `a && b` || größe.length > 1) hit++; // want [größe == `a && b`] [größe.length > 1]: FF
  auto inner = (int x) => x > 0 && a; // want [x > 0] [a]: TT
  inner(1);
  assert(a || b); // want [a] [b]: T-
}
int main() {
  chains(false, false, 0); chains(false, true, 3); chains(true, false, 0);
  values(3, null); loops(1); between!int(0, 1, 2); between(1.5, 1.0, 2.0); text(true, false, "x");
  return 0;
}
