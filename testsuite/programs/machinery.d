// Bounds checks, foreach and the runtime's glue are no decisions.
__gshared int hit;
class Shape { int sides() { return 3; } }
class Square : Shape { override int sides() { return 4; } }
struct Pair { int a; string b; ~this() { hit++; } }

void made_up(int[] numbers, size_t i, Shape shape) {
  hit = numbers[i] + numbers[1 .. $][0]; // want none
  foreach (n; numbers) hit += n; // want none
  foreach (k; 0 .. 2) hit += k; // want none
  int[string] table = ["a": 1]; // want none
  hit = table["a"] + (cast(Square) shape).sides(); // want none
  auto copy = numbers.dup ~ 1; // want none
  copy[] = 0; // want none
  Pair pair = Pair(1, "b"); // want none
  scope (exit) hit++; // want none
  static if (size_t.sizeof > 2 && true) hit++; // want none
  switch (pair.b) { case "b": hit++; break; default: } // want none
  if (i < numbers.length && numbers[i] > 1) hit++; // want [i < numbers.length] [numbers[i] > 1]: TF
}
int main() {
  made_up([1, 2], 0, new Square);
  return 0;
}
