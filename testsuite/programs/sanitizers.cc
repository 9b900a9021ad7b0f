// The checks that sanitizers add to C++ are no decisions.
// flags -fsanitize=address,undefined -static-libasan -static-libubsan
volatile int hit;
enum class Mode { off, on };
struct Base { virtual ~Base() = default; virtual bool ready() const { return true; } };
struct Derived : Base { bool flag = false; Mode mode = Mode::on; };

int checked(Base &base, int n) {
  auto &derived = static_cast<Derived &>(base); // want none
  int *numbers = new int[n](); // want none
  hit = numbers[n - 1] / n; // want none
  delete[] numbers; // want none
  if (base.ready() && !derived.flag) hit = 1; // want [base.ready()] [derived.flag]: TF
  return derived.mode == Mode::off || n << 1; // want [derived.mode == Mode::off] [n << 1]: FT
}
int main() {
  Derived derived;
  checked(derived, 2);
}
