/* C turns a test of the sign into a shift. */
int negative(int n) { return n < 0 ? 1 : 0; } // want [n < 0]: T
long wide(long n) { return n < 0 ? 1 : 0; } // want [n < 0]: F
int other_way(int n) { return n >= 0 ? 0 : 1; } // want [n >= 0]: F
unsigned top(unsigned u) { return u >> 31; } // want none
int tested(unsigned u, int n) { return (u >> 31) && n; } // want [u >> 31] [n]: TF
int main(void) { return negative(-1) + wide(1) - other_way(-1) + top(1) + tested(-1, 0); }
