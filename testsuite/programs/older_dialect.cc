// Before C++20, these words are names. So are keywords of D and Rust.
// flags -std=c++17
struct Option {
  bool requires(bool other) { return other && set; } // want [other] [set]: TT
  bool set = true;
};
template <class T> struct Handle {
  explicit Handle(T x) : impl{x} { impl = x > 0; } // want unmeasured
  T impl;
};
void declared(int unittest);
namespace unittest {
template <class T> bool unused(T x) { return x > 0; } // want unmeasured
}
int main(int count, char**) {
  int concept = count > 0 && count < 9; // want [count > 0] [count < 9]: TT
  bool consteval = [&] { return concept > 1; }(); // want [concept > 1]: F
  return Option().requires(count > 1 || concept) - 1 + consteval; // want [count > 1] [concept]: FT
}
