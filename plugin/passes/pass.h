// Makes a GCC pass of a function, and puts it beside one of GCC's.
#pragma once

#include "gcc.h"

namespace mcdc {

template <class Base, opt_pass_type kType>
class Pass : public Base {
 public:
  // `required` is the PROP_ flags that a function must have by then.
  Pass(const char* title, void (*run)(function*), unsigned required = 0)
      : Base({kType, title, OPTGROUP_NONE, TV_PLUGIN_RUN, required, 0, 0, 0, 0}, g), run_(run) {}

  unsigned execute(function* body) override {
    run_(body);
    return 0;
  }

 private:
  void (*run_)(function*);
};
using FunctionPass = Pass<gimple_opt_pass, GIMPLE_PASS>;
using UnitPass = Pass<simple_ipa_opt_pass, SIMPLE_IPA_PASS>;

inline void insert_pass(const char* plugin_name, opt_pass* pass, pass_positioning_ops where,
                        const char* beside) {
  register_pass_info position{pass, beside, 1, where};
  register_callback(plugin_name, PLUGIN_PASS_MANAGER_SETUP, nullptr, &position);
}

}  // namespace mcdc
