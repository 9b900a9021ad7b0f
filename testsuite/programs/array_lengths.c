/* The length of a variable-length array runs, even in a parameter, a typedef or a sizeof. */
enum { kRows = 2 };
int wide = 1;
int declared(int n, int a[n > 0 ? n : 1]); // want none
int first(int n, int a[n > 0 ? n : 1]) { return a[0]; } // want [n > 0]: T
int fixed(int a[kRows > 1 ? 1 : 2]) { return a[0]; } // want none
int row(int n, int a[kRows][n > 0 && wide ? n : 1]) { return sizeof *a; } // want [n > 0] [wide]: F-
int (*same(int n, int (*a)[n < 0 ? 1 : n]))[1] { // want [n < 0]: F
  return wide ? a : 0; // want [wide]: T
}
int clear(int a[], int n) { _Bool none = !(n >> 2); return none + *a; } // want [n >> 2]: F
int sizes(int n, int *p) {
  typedef int Row[n > 0 ? n : 1]; // want [n > 0]: T
  typedef int Fixed[kRows > 1 ? 1 : 2]; // want none
  __typeof__(int[n > 7 ? n : 7]) seven; // want [n > 7]: F
  int total = sizeof(int[n > 2 || !wide ? n : 2]); // want [n > 2] [wide]: FT
  total += sizeof(p[n > 0 ? n : 1]); // want none
  typedef struct { char bytes[n > 3 ? n : 3]; } Packet; // want [n > 3]: F
  wide = __builtin_dynamic_object_size(&p[n > 5 && wide], 0) + sizeof(Packet); // want none
  return total + sizeof(Row) + sizeof(Fixed) + sizeof seven;
}
int main(void) {
  int table[kRows][1] = {{0}};
  int ints = (row(0, table) + sizes(1, *same(1, table))) / sizeof(int);
  return first(1, *table) + fixed(*table) + ints - clear(*table, 1) - (2 + 1 + 1 + 1 + 7);
}
