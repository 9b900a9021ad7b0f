// A unit's GIMPLE as the plugin hands it to `gcov-mcdc generate`: functions over scalar values and
// byte-addressed memory, laid out as on the target. Indices refer to the tables of Program.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace mcdc::ir {

inline constexpr std::uint32_t kFormatVersion = 3;
inline constexpr std::uint32_t kNone = 0xffffffff;

struct Field {
  std::string name{};  // empty: an anonymous member or a base class
  std::uint32_t type = 0;
  std::uint64_t bit_offset = 0;
  bool is_bit_field = false;  // its type then has its width
  bool is_const = false;
  bool is_public = true;

  static void fields(auto& self, auto& visit) {
    visit(self.name, self.type, self.bit_offset, self.is_bit_field, self.is_const, self.is_public);
  }
};

struct Enumerator {
  std::string name{};
  std::int64_t value = 0;

  static void fields(auto& self, auto& visit) { visit(self.name, self.value); }
};

// A type with its spelling in one place, which keeps typedef names. Empty if it has none.
struct Spelled {
  std::uint32_t type = 0;
  std::string spelling{};

  static void fields(auto& self, auto& visit) { visit(self.type, self.spelling); }
};

struct Type {
  enum class Kind : std::uint8_t {
    nothing,  // void, or a type without a size
    boolean,
    integer,
    floating,  // IEEE single or double
    pointer,
    record,
    overlay,  // a union
    array,
    function,
    other,
  };

  Kind kind = Kind::other;
  std::string spelling{};
  std::uint64_t bytes = 0;
  std::uint32_t alignment = 1;
  std::uint32_t bits = 0;  // of a scalar's value
  bool is_signed = false;
  bool is_reference = false;
  bool is_plain = true;  // a test can declare one without calling a constructor
  // What a pointer points at or an array holds, without qualifiers; what a function returns.
  Spelled target{};
  bool target_is_const = false;
  std::uint64_t count = 0;  // of an array; 0 if it is not stated
  std::vector<Field> members{};
  std::vector<Enumerator> enumerators{};
  std::uint32_t enum_bits = 0;  // C++ allows an enum only the values of this many bits
  std::vector<Spelled> parameters{};
  bool variadic = false;

  bool is_scalar() const { return kind >= Kind::boolean && kind <= Kind::pointer; }
  // What a scalar takes up in memory.
  unsigned stored_bits(bool is_bit_field) const {
    return is_bit_field ? bits : static_cast<unsigned>(bytes * 8);
  }
  bool has_members() const { return kind == Kind::record || kind == Kind::overlay; }
  static void fields(auto& self, auto& visit) {
    visit(self.kind, self.spelling, self.bytes, self.alignment, self.bits, self.is_signed,
          self.is_reference, self.is_plain, self.target, self.target_is_const, self.count,
          self.members, self.enumerators, self.enum_bits, self.parameters, self.variadic);
  }
};

// What an instruction reads or sets.
struct Operand {
  enum class Kind : std::uint8_t {
    computed,
    constant,
    // Addresses, of entry `index` of their table plus `low` bytes.
    global,
    local,
    function,
  };

  Kind kind = Kind::computed;
  std::uint32_t type = 0;
  std::uint32_t index = 0;
  std::uint64_t low = 0;
  std::uint64_t high = 0;

  static void fields(auto& self, auto& visit) {
    visit(self.kind, self.type, self.index, self.low, self.high);
  }
};

enum class Op : std::uint8_t {
  // Functions of their operands alone.
  convert,
  reinterpret,
  negate,
  bit_not,
  absolute,
  add,
  subtract,
  multiply,
  divide,
  remainder,
  bit_and,
  bit_or,
  bit_xor,
  shift_left,
  shift_right,
  rotate_left,
  rotate_right,
  minimum,
  maximum,
  equal,
  not_equal,
  less,
  less_equal,
  unordered,
  select,
  offset,      // a pointer plus bytes
  difference,  // of two pointers, in bytes

  view,         // the pointer is used as one to `type`, aligned to `number` bytes
  check_index,  // the operand is below `number`
  load,         // from the address plus `number` bits
  store,        // the second operand, likewise
  copy,         // `number` bytes to the first address from the second
  clear,        // `number` bytes
  // The callee, then the arguments. One that is no scalar is passed as its address, and so is
  // `result`. `type` is the function's.
  call,
  next_argument,  // from the va_list at the address
  probe,          // the value of condition `detail` of decision `number` of the notes
  exit,           // the function is about to leave by entry `number` of its exits
  barrier,        // memory may have changed
  unsupported,

  // The last of a block.
  jump,
  branch,  // to the first edge if true, else to the second
  leave,   // with the result, if there is an operand
  unreachable,
};

struct Instruction {
  Op op = Op::unsupported;
  std::uint32_t result = kNone;  // this and `operands` are indices into Function::operands
  std::vector<std::uint32_t> operands{};
  std::uint32_t type = 0;
  std::uint64_t number = 0;
  std::uint32_t detail = 0;
  bool overflow_undefined = false;
  bool is_bit_field = false;
  bool is_volatile = false;
  std::uint32_t line = 0;
  std::string construct{};  // what is unsupported

  static void fields(auto& self, auto& visit) {
    visit(self.op, self.result, self.operands, self.type, self.number, self.detail,
          self.overflow_undefined, self.is_bit_field, self.is_volatile, self.line, self.construct);
  }
};

struct Move {
  std::uint32_t to = 0;
  std::uint32_t from = 0;

  static void fields(auto& self, auto& visit) { visit(self.to, self.from); }
};

struct Edge {
  std::uint32_t block = 0;
  std::vector<Move> moves{};  // the target's phi nodes; they happen at once

  static void fields(auto& self, auto& visit) { visit(self.block, self.moves); }
};

struct Block {
  std::vector<Instruction> instructions{};
  std::vector<Edge> edges{};  // those that exceptions take come last

  static void fields(auto& self, auto& visit) { visit(self.instructions, self.edges); }
};

struct Parameter {
  std::string name{};
  Spelled declared{};
  std::uint32_t operand = 0;  // computed, or the address of the local that holds it

  static void fields(auto& self, auto& visit) { visit(self.name, self.declared, self.operand); }
};

struct Function {
  std::string name{};  // as a test spells it
  std::string symbol{};
  std::uint32_t type = 0;
  std::string file{};
  std::uint32_t line = 0;
  bool is_external = true;  // another unit must define it
  bool is_system = false;   // a system header or the compiler declares it
  bool is_builtin = false;
  bool is_member = false;
  bool is_replaceable = false;  // by another unit's definition, as a weak one is
  bool never_returns = false;
  bool writes_memory = true;
  bool is_irregular = false;  // it has jumps that its edges do not show, as after setjmp

  std::vector<Parameter> parameters{};
  std::vector<Operand> operands{};
  std::vector<std::uint32_t> locals{};  // their types
  std::vector<std::uint32_t> exits{};   // the line of each `return`, or of the closing brace
  std::vector<Block> blocks{};          // the first is the entry; none without a body

  static void fields(auto& self, auto& visit) {
    visit(self.name, self.symbol, self.type, self.file, self.line, self.is_external, self.is_system,
          self.is_builtin, self.is_member, self.is_replaceable, self.never_returns,
          self.writes_memory, self.is_irregular, self.parameters, self.operands, self.locals,
          self.exits, self.blocks);
  }
};

// A scalar of an initialiser.
struct Piece {
  std::uint64_t bit_offset = 0;
  bool is_bit_field = false;
  Operand value{};

  static void fields(auto& self, auto& visit) {
    visit(self.bit_offset, self.is_bit_field, self.value);
  }
};

struct Global {
  std::string name{};  // as a test spells it
  std::string symbol{};
  std::uint32_t type = 0;
  std::uint64_t bytes = 0;
  bool is_external = false;
  bool is_system = false;
  bool is_const = false;
  bool is_hidden = false;       // a test cannot name it, as a `static` inside a function
  bool is_replaceable = false;  // by another unit's definition, as a weak one is
  bool is_thread_local = false;
  bool is_initial_known = true;
  std::vector<Piece> initial{};  // the rest is zero

  // A constant that another unit defines is one too, since the test defines it instead.
  bool is_input() const { return !is_hidden && (!is_const || is_external); }

  static void fields(auto& self, auto& visit) {
    visit(self.name, self.symbol, self.type, self.bytes, self.is_external, self.is_system,
          self.is_const, self.is_hidden, self.is_replaceable, self.is_thread_local,
          self.is_initial_known, self.initial);
  }
};

// A condition that compares two values, as it was written and with its macros expanded.
struct Comparison {
  std::uint32_t decision = 0;  // as a probe names them
  std::uint32_t condition = 0;
  std::string relation{};
  bool has_constant = false;  // one side is an integer whose value is known
  std::uint64_t constant = 0;
  std::vector<std::string> operators{};  // those that work on what varies, in either side

  bool is_equality() const { return relation == "==" || relation == "!="; }

  static void fields(auto& self, auto& visit) {
    visit(self.decision, self.condition, self.relation, self.has_constant, self.constant,
          self.operators);
  }
};

struct Program {
  bool is_cxx = false;
  bool big_endian = false;
  std::uint32_t pointer_bits = 0;
  std::uint32_t byte_type = 0;  // unsigned char
  // Each floating-point operation is rounded once, to its own type.
  bool exact_floating = true;
  // Nor may the compiler assume that there is no NaN, or compare with more precision.
  bool exact_comparisons = true;
  std::vector<Type> types{};  // the first is void
  std::vector<Global> globals{};
  std::vector<Function> functions{};
  std::vector<Comparison> comparisons{};  // by decision and condition

  static void fields(auto& self, auto& visit) {
    visit(self.is_cxx, self.big_endian, self.pointer_bits, self.byte_type, self.exact_floating,
          self.exact_comparisons, self.types, self.globals, self.functions, self.comparisons);
  }
};

}  // namespace mcdc::ir
