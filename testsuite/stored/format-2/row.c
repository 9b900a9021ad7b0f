int readings[] = {0, 0, -1, 7};

__attribute__((noipa)) int first_fault(const int* reading) {
  if (reading[0] < 0) return 1;
  if (reading[1] < 0) return 2;
  if (reading[2] < 0) return reading[3];
  return 0;
}

int main(void) { return first_fault(readings); }
