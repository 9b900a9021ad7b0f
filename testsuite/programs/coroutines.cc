// A coroutine's own decisions count, also across a suspension; its machinery does not.
#include <coroutine>
volatile int hit;

struct Task {
  struct promise_type {
    Task get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(bool) { return {}; }
    void return_value(bool) {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<promise_type> handle;
};
struct Later {
  bool value;
  bool await_ready() { return false; }
  void await_suspend(std::coroutine_handle<>) {}
  bool await_resume() { return value; }
};

Task counter(int n, bool skip) {
  for (int i = 0; i < n; i++) { // want [i < n]: T F
    if (skip && i == 0) continue; // want [skip] [i == 0]: TT TF
    co_yield i > 5; // want [i > 5]: F
  }
  co_return n == 2 || skip; // want [n == 2] [skip]: T-
}
Task waiting(bool a, bool b, bool c) {
  if ((a || b) && co_await Later{c}) hit = 1; // want [a] [b] [co_await Later{c}]: T-T FTF or unmeasured
  co_return true;
}
void finish(Task task) {
  while (!task.handle.done()) task.handle.resume(); // want [task.handle.done()]: F T
  task.handle.destroy();
}
int main() {
  finish(counter(2, true));
  Task first = waiting(true, false, true), second = waiting(false, true, false);
  finish(first); finish(second);
  waiting(true, false, false).handle.destroy();
}
