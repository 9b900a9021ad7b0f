// The objects that outlive a call, and the scalars in them that a test sets. Both come into being
// when a run first touches them, and keep their numbers and addresses from then on.
#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "generate/state/cells.h"
#include "generate/state/layout.h"
#include "generate/state/restrictions.h"
#include "generate/subject.h"
#include "generate/terms/terms.h"

namespace mcdc::generate {

using VariableId = std::uint32_t;

// The values of one test. A variable that is not listed has its usual one.
using Assignment = std::map<VariableId, Bits>;

struct Object {
  enum class Kind : std::uint8_t {
    function,  // `index` of the program; one without a body is a stub
    callback,  // a stub for function pointers of `type`
    global,    // `index` of the program
    parameter,
    target,       // what an input pointer points at: as many of `type` as the run needs
    stub_result,  // of call `call` of the stub `parent`
    stub_output,  // what that call leaves behind its argument `index`; like a target
  };

  Kind kind = Kind::target;
  std::string name;  // as Restrictions spell it; for a target, that of its pointer
  ir::Spelled element{};
  std::uint32_t index = 0;
  ObjectId parent = 0;
  std::uint32_t call = 0;
  std::uint64_t base = 0;
  std::uint64_t bytes = 0;
  bool is_sized = false;  // by the user

  bool is_code() const { return kind == Kind::function || kind == Kind::callback; }
  bool is_array() const { return kind == Kind::target || kind == Kind::stub_output; }
};

// An object seen as `type` from byte `offset` on.
struct View {
  std::uint32_t type = 0;
  std::uint64_t offset = 0;

  bool operator==(const View&) const = default;
};

struct Variable {
  ObjectId object = 0;
  View holder;  // `part.path` starts from here; `part.bit_offset` from the object's start
  Part part;
  std::string name;  // as Restrictions spell it
  unsigned width = 0;
  Bits usual = 0;
  std::optional<Interval> interval;
  ObjectId target = 0;  // of a pointer: its own
};

class Inputs {
 public:
  Inputs(const Subject& subject, const Restrictions& restrictions, Terms& terms);

  const Object& object(ObjectId id) const { return objects_[id]; }
  const Variable& variable(VariableId id) const { return variables_[id]; }
  const ir::Type& type_of(const Variable& variable) const {
    return subject_.type(variable.part.type);
  }
  // Of what `pointer` points at; at least 1.
  std::uint64_t stride_of(const ir::Type& pointer) const {
    return std::max<std::uint64_t>(1, subject_.type(pointer.target.type).bytes);
  }
  Bits value_of(VariableId id, const Assignment& assignment) const;

  static ObjectId function(std::uint32_t index) { return 1 + index; }
  ObjectId global(std::uint32_t index) const { return first_global_ + index; }
  ObjectId parameter(std::uint32_t index) const { return first_parameter_ + index; }
  ObjectId stub_result(ObjectId stub, std::uint32_t call);
  ObjectId stub_output(ObjectId stub, std::uint32_t call, std::uint32_t argument,
                       const ir::Type& pointer);
  VariableId variable_at(ObjectId object, View holder, const Part& part);

  // The globals that the function names and that `pointer` may point into.
  const std::vector<ObjectId>& globals_holding(const ir::Type& pointer);

  // The object that `address` points into or just past; 0 if there is none.
  ObjectId object_at(Bits address) const;
  Value address_of(ObjectId id, std::uint64_t offset = 0) const;
  // A constant, or the address of a global or a function.
  Value value_of(const ir::Operand& operand) const;
  // What a global holds when the program starts.
  const Cells& image(std::uint32_t global);

  // Addresses from here on are free for locals.
  std::uint64_t stack_base() const { return sign_bit(subject_.program().pointer_bits); }

 private:
  struct StubPlace {
    ObjectId stub = 0;
    std::uint32_t call = 0;
    std::uint32_t argument = ir::kNone;  // kNone: the result

    auto operator<=>(const StubPlace&) const = default;
  };
  struct ScalarPlace {
    ObjectId object = 0;
    std::uint64_t bit_offset = 0;
    std::uint32_t type = 0;
    std::uint32_t holder_type = 0;

    auto operator<=>(const ScalarPlace&) const = default;
  };

  ObjectId add_object(Object object);
  ObjectId add_target(const Variable& pointer);
  Bits initial_bits(std::uint32_t global, const Part& scalar);
  Bits usual_value(const Variable& variable);

  const Subject& subject_;
  const Restrictions& restrictions_;
  Terms& terms_;
  std::uint64_t target_bytes_;  // unless the user gives a size
  std::deque<Object> objects_;
  std::deque<Variable> variables_;
  ObjectId first_global_ = 0;
  ObjectId first_parameter_ = 0;
  std::map<StubPlace, ObjectId> stub_objects_;
  std::map<std::uint32_t, ObjectId> callbacks_;
  std::map<ScalarPlace, VariableId> places_;
  std::map<std::uint32_t, Cells> images_;
  std::map<const ir::Type*, std::vector<ObjectId>> globals_holding_;
};

}  // namespace mcdc::generate
