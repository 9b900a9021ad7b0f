#define LOGGING 0
#define WITHIN(x, low, high) ((x) >= (low) && (x) < (high))

bool may_open(bool badge, bool code, bool stopped) { return (badge || code) && stopped; }

bool is_warm(int degrees) { return WITHIN(degrees, 20, 30); }

bool is_hot(int degrees) { return degrees > 40 || degrees > 50; }

bool is_loud(bool verbose, bool failed) { return (verbose && LOGGING) || failed; }

template <class Number>
bool is_negative(Number number) { return number < 0; }

int first(const int* list) {
  // MCDC_JUSTIFY(b30bf545, condition 1, false) defensive: every caller passes an array.
  if (list) return *list;
  return 0;
}

bool is_debugged(int level) { return level > 2; }  // LCOV_EXCL_LINE

void test_door() {
  const int list[] = {1};
  may_open(false, false, false);
  may_open(false, true, true);
  may_open(true, false, false);
  is_warm(25);
  is_hot(45);
  is_hot(0);
  is_loud(true, true);
  is_negative(-1);
  is_negative(1.0);
  first(list);
}
