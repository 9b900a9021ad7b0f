static inline int in_header(int a, int b) {
  return a || b; // want [a] [b]: FT
}
