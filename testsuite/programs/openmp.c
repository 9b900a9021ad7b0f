/* GCC moves these bodies to functions of their own, and adds tests to share out the work. */
// flags -fopenmp
int main(void) {
  int total = 0, n = 8;
#pragma omp parallel num_threads(2) reduction(+ : total)
  {
    if (n > 4 && total == 0) total++; // want [n > 4] [total == 0]: TT
#pragma omp single
    total += n < 0 || n == 8; // want [n < 0] [n == 8]: FT
#pragma omp task shared(n)
    if (!n) n++; // want [n]: T
  }
  /* OpenMP computes the number of rounds beforehand, so the loop's own test never runs. */
#pragma omp parallel for num_threads(2) reduction(+ : total)
  for (int i = 0; i < n; i++) // want unmeasured
    if (i < 2 || i % 2) total++; // want [i < 2] [i % 2]: T- FT FF
#pragma omp parallel if (n > 4 && total) num_threads(2) // want unmeasured
  {}
#pragma omp parallel num_threads(n > 2 ? 2 : n) // want unmeasured
  {}
#pragma omp parallel if (sizeof n > 1) num_threads(n - 7) reduction(&& : total) // want none
  {}
  _Pragma("omp task final(!total)") {} // want unmeasured
  return 0;
}
