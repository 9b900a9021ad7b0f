"""What the tests and the benchmarks share: compilers, corpora and peers."""
