// Decisions in functions that the compiler names, and in code outside any function.
volatile int hit;
int seed() { return 1; }
template <class F> bool apply(F f, int x) { return f(x); }

bool global = seed() > 0 && !hit; // want [seed() > 0] [hit]: TF
auto global_lambda = [](int x) { return x > 0 || x < -5; }; // want [x > 0] [x < -5]: FF

struct Door {
  int width, height = width > 2 ? 3 : 1; // want [width > 2]: T F
  bool wide;
  Door(int w, bool forced) : width(w), wide(w > 5 || forced) {} // want [w > 5] [forced]: FT
  explicit Door(int w) : width(w), wide(!w) {} // want [w]: T
  ~Door() { if (wide && width) hit = 1; } // want [wide] [width]: TT F-
  bool fits(int w) const { return w <= width && height; } // want [w <= width] [height]: F-
  friend bool tall(const Door &d) { return d.height > 2; } // want [d.height > 2]: T
};
// A virtual base gives the constructor two bodies.
struct Root {};
struct Middle : virtual Root { Middle(int a, int b) { if (a && b) hit = 2; } }; // want [a] [b]: TF F-
struct Leaf : Middle { Leaf() : Middle(0, 0) {} };

int with_default(int x = hit > 99 ? 1 : 2) { return x; } // want [hit > 99]: F
void lambdas(int a, int b) {
  auto captured = [&](int c) { return a && (b || c); }; // want [a] [b] [c]: TFT
  captured(1);
  auto generic = [](auto x) { return x > 0 && x < 2; }; // want [x > 0] [x < 2]: TT TF
  generic(1); generic(2.5);
  if (a && apply([b](int x) { return x || b; }, 0)) hit = 3; // want [a] [*]: TF ; [x] [b]: FF
  [ok = a > b] { hit = ok; }(); // want [a > b]: T
  bool (*pointer)(int) = [](int x) { return !x; }; // want [x]: T
  pointer(1);
  static bool once = a || b; // want [a] [b]: T-
  struct Local { static bool both(int x, int y) { return x && y; } }; // want [x] [y]: TT
  Local::both(once, 1);
}
int main() {
  global_lambda(0);
  Door forced(3, true), plain(1);
  plain.fits(2); tall(forced);
  Middle middle(1, 0); Leaf leaf;
  with_default(); lambdas(1, 0);
}
