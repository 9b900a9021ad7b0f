#include "export/tables.h"

#include "export/spelling.h"

namespace mcdc::exporter {
namespace {

using Kind = ir::Type::Kind;

constexpr unsigned kWidestInteger = 128;
// A test defines `extern int table[]` with this many elements.
constexpr std::uint64_t kUnstatedCount = 512;

bool is_ieee_single_or_double(tree type) {
  const real_format* format = REAL_MODE_FORMAT(TYPE_MODE(type));
  const std::uint64_t bytes = bytes_of(type);
  return format->b == 2 && format->has_nans &&
         ((format->p == 24 && bytes == 4) || (format->p == 53 && bytes == 8));
}

Kind kind_of(tree type) {
  switch (TREE_CODE(type)) {
    case VOID_TYPE:
      return Kind::nothing;
    case BOOLEAN_TYPE:
      return TYPE_PRECISION(type) == 1 ? Kind::boolean : Kind::integer;
    case INTEGER_TYPE:
    case ENUMERAL_TYPE:
    case BITINT_TYPE:
      if (!COMPLETE_TYPE_P(type)) return Kind::nothing;
      return TYPE_PRECISION(type) <= kWidestInteger ? Kind::integer : Kind::other;
    case REAL_TYPE:
      return is_ieee_single_or_double(type) ? Kind::floating : Kind::other;
    case POINTER_TYPE:
    case REFERENCE_TYPE:
    case NULLPTR_TYPE:
      return Kind::pointer;
    case RECORD_TYPE:
    case UNION_TYPE:
      if (bytes_of(type) == 0) return Kind::nothing;
      if (TYPE_REVERSE_STORAGE_ORDER(type)) return Kind::other;
      return TREE_CODE(type) == UNION_TYPE ? Kind::overlay : Kind::record;
    case ARRAY_TYPE:
      return Kind::array;
    case FUNCTION_TYPE:
    case METHOD_TYPE:
      return Kind::function;
    default:
      return Kind::other;
  }
}

void describe_enumerators(tree type, ir::Type& described) {
  for (tree item = TYPE_VALUES(type); item != NULL_TREE; item = TREE_CHAIN(item)) {
    tree value = TREE_VALUE(item);
    std::string name = IDENTIFIER_POINTER(TREE_PURPOSE(item));
    if (TREE_CODE(value) == CONST_DECL) {
      if (is_cxx() && !described.spelling.empty()) name.insert(0, described.spelling + "::");
      value = DECL_INITIAL(value);
    }
    if (tree_fits_shwi_p(value)) described.enumerators.push_back({name, tree_to_shwi(value)});
  }
  if (is_cxx() && TREE_TYPE(type) != NULL_TREE) {
    described.enum_bits = TYPE_PRECISION(TREE_TYPE(type));
  }
}

std::string symbol_of(tree declaration) {
  const char* symbol = IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME(declaration));
  return symbol + (*symbol == '*' ? 1 : 0);
}

bool is_from_system(tree declaration) {
  const location_t location = DECL_SOURCE_LOCATION(declaration);
  return location <= BUILTINS_LOCATION || in_system_header_at(location);
}

bool is_replaceable(tree declaration) {
  return DECL_WEAK(declaration) && !DECL_COMDAT(declaration);
}

std::string string_bytes(tree string) {
  std::string bytes(TREE_STRING_POINTER(string), TREE_STRING_LENGTH(string));
  if (bytes_of(TREE_TYPE(string)) != 0) bytes.resize(bytes_of(TREE_TYPE(string)));
  return bytes;
}

// The bytes of a long run of numbers, which GCC 15 and later keep unparsed.
std::optional<std::string> raw_bytes([[maybe_unused]] tree node) {
#ifdef RAW_DATA_POINTER
  if (TREE_CODE(node) == RAW_DATA_CST) {
    return std::string(RAW_DATA_POINTER(node), RAW_DATA_LENGTH(node));
  }
#endif
  return {};
}

}  // namespace

std::uint64_t bytes_of(tree type) {
  return tree_fits_uhwi_p(TYPE_SIZE_UNIT(type)) ? tree_to_uhwi(TYPE_SIZE_UNIT(type)) : 0;
}

Tables::Tables() {
  program_.is_cxx = is_cxx();
  program_.big_endian = BYTES_BIG_ENDIAN;
  program_.pointer_bits = TYPE_PRECISION(ptr_type_node);
  const bool may_fuse = optimize != 0 && flag_fp_contract_mode != FP_CONTRACT_OFF;
  const bool has_excess =
      targetm.c.excess_precision(EXCESS_PRECISION_TYPE_IMPLICIT) ==
          FLT_EVAL_METHOD_PROMOTE_TO_LONG_DOUBLE ||
      targetm.c.excess_precision(EXCESS_PRECISION_TYPE_IMPLICIT) == FLT_EVAL_METHOD_UNPREDICTABLE;
  program_.exact_comparisons = !has_excess && flag_unsafe_math_optimizations == 0 &&
                               flag_finite_math_only == 0 && flag_rounding_math == 0;
  program_.exact_floating = program_.exact_comparisons && !may_fuse;
  type(void_type_node);
  program_.byte_type = type(unsigned_char_type_node);
}

std::uint32_t Tables::type(tree node) {
  node = TYPE_MAIN_VARIANT(node);
  const auto [entry, is_new] = types_.emplace(TYPE_UID(node), program_.types.size());
  const std::uint32_t index = entry->second;
  if (is_new) {
    program_.types.emplace_back();
    ir::Type described = describe_type(node);
    program_.types[index] = std::move(described);
  }
  return index;
}

ir::Type Tables::describe_type(tree node) {
  ir::Type described;
  described.kind = kind_of(node);
  described.spelling = spell_unqualified(node);
  described.bytes = described.kind == Kind::function ? 0 : bytes_of(node);
  if (described.bytes != 0) described.alignment = min_align_of_type(node);
  described.is_plain = !TREE_ADDRESSABLE(node);
  described.is_reference = TREE_CODE(node) == REFERENCE_TYPE;
  if (described.is_scalar()) {
    described.bits = INTEGRAL_TYPE_P(node) ? TYPE_PRECISION(node) : described.bytes * 8;
    described.is_signed = described.kind == Kind::integer && !TYPE_UNSIGNED(node);
  }
  if (POINTER_TYPE_P(node) || described.kind == Kind::array) {
    tree target = TREE_TYPE(node);
    described.target = {type(target), spell_unqualified(target)};
    described.target_is_const = TYPE_READONLY(strip_array_types(target));
    if (described.kind == Kind::array && bytes_of(target) != 0) {
      described.count = described.bytes / bytes_of(target);
    }
  }
  if (TREE_CODE(node) == ENUMERAL_TYPE) describe_enumerators(node, described);
  if (described.has_members()) describe_members(node, described);
  if (described.kind == Kind::function) describe_signature(node, described);
  return described;
}

void Tables::describe_members(tree node, ir::Type& described) {
  for (tree field = TYPE_FIELDS(node); field != NULL_TREE; field = DECL_CHAIN(field)) {
    if (TREE_CODE(field) != FIELD_DECL || DECL_FIELD_OFFSET(field) == NULL_TREE) continue;
    if (TREE_CODE(DECL_FIELD_OFFSET(field)) != INTEGER_CST) continue;
    const bool is_empty = DECL_SIZE(field) != NULL_TREE && integer_zerop(DECL_SIZE(field)) &&
                          TREE_CODE(TREE_TYPE(field)) != ARRAY_TYPE;
    const bool is_padding = DECL_NAME(field) == NULL_TREE && !AGGREGATE_TYPE_P(TREE_TYPE(field));
    if (is_empty || is_padding) continue;
    ir::Field member;
    if (DECL_NAME(field) != NULL_TREE) member.name = IDENTIFIER_POINTER(DECL_NAME(field));
    member.is_bit_field = DECL_BIT_FIELD(field);
    tree declared = TREE_TYPE(field);
    if (member.is_bit_field && TYPE_PRECISION(declared) != tree_to_uhwi(DECL_SIZE(field))) {
      declared =
          build_nonstandard_integer_type(tree_to_uhwi(DECL_SIZE(field)), TYPE_UNSIGNED(declared));
    }
    member.type = type(declared);
    member.bit_offset = int_bit_position(field);
    member.is_const = TYPE_READONLY(strip_array_types(TREE_TYPE(field)));
    member.is_public = !TREE_PRIVATE(field) && !TREE_PROTECTED(field) && !DECL_VIRTUAL_P(field);
    described.members.push_back(std::move(member));
  }
}

void Tables::describe_signature(tree node, ir::Type& described) {
  described.target = {type(TREE_TYPE(node)), spell_unqualified(TREE_TYPE(node))};
  described.variadic = stdarg_p(node);
  for (tree item = TYPE_ARG_TYPES(node); item != NULL_TREE; item = TREE_CHAIN(item)) {
    tree parameter = TREE_VALUE(item);
    if (VOID_TYPE_P(parameter)) break;
    described.parameters.push_back({type(parameter), spell_unqualified(parameter)});
  }
}

std::uint32_t Tables::global(tree node) {
  const bool is_string = TREE_CODE(node) == STRING_CST;
  if (varpool_node* variable = is_string ? nullptr : varpool_node::get(node);
      variable != nullptr && variable->alias)
    node = variable->ultimate_alias_target()->decl;
  const std::string key = is_string ? '"' + string_bytes(node) : symbol_of(node);
  const auto [entry, is_new] = globals_.emplace(key, program_.globals.size());
  const std::uint32_t index = entry->second;
  if (!is_new) return index;
  program_.globals.emplace_back();

  ir::Global described = describe_global(node);
  program_.globals[index] = std::move(described);
  return index;
}

ir::Global Tables::describe_global(tree node) {
  ir::Global described;
  described.type = type(TREE_TYPE(node));
  described.bytes = bytes_of(TREE_TYPE(node));
  described.is_const = true;
  described.is_hidden = true;
  tree initial = node;
  if (TREE_CODE(node) != STRING_CST) {
    initial = DECL_INITIAL(node);
    described.name = spell_name(node);
    described.symbol = symbol_of(node);
    if (tree_fits_uhwi_p(DECL_SIZE_UNIT(node))) {
      described.bytes = tree_to_uhwi(DECL_SIZE_UNIT(node));
    }
    described.is_external = DECL_EXTERNAL(node) && initial == NULL_TREE;
    if (described.bytes == 0 && TREE_CODE(TREE_TYPE(node)) == ARRAY_TYPE && described.is_external) {
      described.bytes = kUnstatedCount * bytes_of(TREE_TYPE(TREE_TYPE(node)));
    }
    described.is_system = is_from_system(node);
    described.is_const = TREE_READONLY(node) || TYPE_READONLY(strip_array_types(TREE_TYPE(node)));
    described.is_hidden = DECL_ARTIFICIAL(node) || TREE_PRIVATE(node) || TREE_PROTECTED(node) ||
                          (!DECL_EXTERNAL(node) && decl_function_context(node) != NULL_TREE);
    described.is_replaceable = is_replaceable(node);
    described.is_thread_local = DECL_THREAD_LOCAL_P(node);
    // C++ sets such a constant when the program starts.
    const bool is_set_late = is_cxx() && described.is_const && !TREE_READONLY(node);
    described.is_initial_known =
        !is_set_late && !described.is_replaceable && (!described.is_external || DECL_COMDAT(node));
  }
  if (initial != NULL_TREE && !flatten(initial, 0, described.initial)) {
    described.is_initial_known = false;
  }
  return described;
}

std::uint32_t Tables::function(tree declaration) {
  // C++ makes one constructor or destructor an alias of another.
  if (cgraph_node* node = cgraph_node::get(declaration); node != nullptr && node->alias) {
    declaration = node->ultimate_alias_target()->decl;
  }
  const std::string symbol = symbol_of(declaration);
  const auto [entry, is_new] = functions_.emplace(symbol, program_.functions.size());
  if (!is_new) return entry->second;

  ir::Function described;
  described.name = spell_name(declaration);
  described.symbol = symbol;
  described.type = type(TREE_TYPE(declaration));
  const expanded_location place = expand_location(DECL_SOURCE_LOCATION(declaration));
  described.file = place.file == nullptr ? "" : place.file;
  described.line = place.line;
  described.is_external = DECL_EXTERNAL(declaration) && DECL_INITIAL(declaration) == NULL_TREE;
  described.is_builtin = fndecl_built_in_p(declaration);
  described.is_system = described.is_builtin || is_from_system(declaration);
  described.is_member = TREE_CODE(TREE_TYPE(declaration)) == METHOD_TYPE;
  described.is_replaceable = is_replaceable(declaration);
  described.never_returns = TREE_THIS_VOLATILE(declaration);
  described.writes_memory = !TREE_READONLY(declaration) && !DECL_PURE_P(declaration);
  program_.functions.push_back(std::move(described));
  return entry->second;
}

std::optional<ir::Operand> Tables::constant(tree node) {
  ir::Operand operand{ir::Operand::Kind::constant, type(TREE_TYPE(node))};
  if (!program_.types[operand.type].is_scalar()) return {};
  if (TREE_CODE(node) == REAL_CST) {
    tree bits = build_nonstandard_integer_type(program_.types[operand.type].bits, 1);
    node = fold_unary(VIEW_CONVERT_EXPR, bits, node);
    if (node == NULL_TREE) return {};
  }
  if (TREE_CODE(node) == INTEGER_CST) {
    const wide_int wide = wide_int::from(wi::to_wide(node), kWidestInteger, UNSIGNED);
    operand.low = wi::extract_uhwi(wide, 0, 64);
    operand.high = wi::extract_uhwi(wide, 64, 64);
    return operand;
  }
  std::optional<ir::Operand> address;
  if (TREE_CODE(node) == ADDR_EXPR) {
    address = constant_address(TREE_OPERAND(node, 0));
  } else if (CONVERT_EXPR_P(node) && POINTER_TYPE_P(TREE_TYPE(node))) {
    address = constant(TREE_OPERAND(node, 0));
  } else if (TREE_CODE(node) == POINTER_PLUS_EXPR &&
             TREE_CODE(TREE_OPERAND(node, 1)) == INTEGER_CST) {
    address = constant(TREE_OPERAND(node, 0));
    if (address) address->low += int_cst_value(TREE_OPERAND(node, 1));
  }
  if (address) address->type = operand.type;
  return address;
}

std::optional<ir::Operand> Tables::constant_address(tree reference) {
  poly_int64 offset = 0;
  tree base = get_addr_base_and_unit_offset(reference, &offset);
  HOST_WIDE_INT bytes = 0;
  if (base == NULL_TREE || !offset.is_constant(&bytes)) return {};
  if (TREE_CODE(base) == COMPOUND_LITERAL_EXPR) base = COMPOUND_LITERAL_EXPR_DECL(base);
  const auto low = static_cast<std::uint64_t>(bytes);
  if (TREE_CODE(base) == FUNCTION_DECL) {
    return ir::Operand{ir::Operand::Kind::function, 0, function(base), low};
  }
  if (TREE_CODE(base) == STRING_CST || (VAR_P(base) && is_global_var(base))) {
    return ir::Operand{ir::Operand::Kind::global, 0, global(base), low};
  }
  return {};
}

void Tables::flatten_bytes(const std::string& bytes, std::uint64_t bit_offset,
                           std::vector<ir::Piece>& pieces) const {
  for (const char byte : bytes) {
    const ir::Operand value{ir::Operand::Kind::constant, program_.byte_type, 0,
                            static_cast<unsigned char>(byte)};
    if (byte != 0) pieces.push_back({bit_offset, false, value});
    bit_offset += 8;
  }
}

bool Tables::flatten(tree initial, std::uint64_t bit_offset, std::vector<ir::Piece>& pieces) {
  if (initial == error_mark_node) return false;
  if (TREE_CODE(initial) == STRING_CST) {
    flatten_bytes(string_bytes(initial), bit_offset, pieces);
    return true;
  }
  if (TREE_CODE(initial) != CONSTRUCTOR) {
    const std::optional<ir::Operand> value = constant(initial);
    if (value) pieces.push_back({bit_offset, false, *value});
    return value.has_value();
  }
  const Kind kind = kind_of(TREE_TYPE(initial));
  if (kind == Kind::array) return flatten_elements(initial, bit_offset, pieces);
  if (kind == Kind::other) return false;
  for (unsigned at = 0; at < CONSTRUCTOR_NELTS(initial); ++at) {
    tree field = CONSTRUCTOR_ELT(initial, at)->index;
    if (field == NULL_TREE || TREE_CODE(field) != FIELD_DECL) return false;
    tree value = CONSTRUCTOR_ELT(initial, at)->value;
    if (!flatten(value, bit_offset + int_bit_position(field), pieces)) return false;
    if (DECL_BIT_FIELD(field)) {
      pieces.back().is_bit_field = true;
      pieces.back().value.type =
          type(build_nonstandard_integer_type(tree_to_uhwi(DECL_SIZE(field)), 1));
    }
  }
  return true;
}

bool Tables::flatten_elements(tree initial, std::uint64_t bit_offset,
                              std::vector<ir::Piece>& pieces) {
  const std::uint64_t stride = bytes_of(TREE_TYPE(TREE_TYPE(initial))) * 8;
  std::uint64_t next = 0;
  for (unsigned at = 0; at < CONSTRUCTOR_NELTS(initial); ++at) {
    tree index = CONSTRUCTOR_ELT(initial, at)->index;
    tree value = CONSTRUCTOR_ELT(initial, at)->value;
    const bool is_range = index != NULL_TREE && TREE_CODE(index) == RANGE_EXPR;
    if (index != NULL_TREE) next = TREE_INT_CST_LOW(is_range ? TREE_OPERAND(index, 0) : index);
    if (const std::optional<std::string> bytes = raw_bytes(value)) {
      flatten_bytes(*bytes, bit_offset + next * stride, pieces);
      next += bytes->size();
      continue;
    }
    const std::uint64_t last = is_range ? TREE_INT_CST_LOW(TREE_OPERAND(index, 1)) : next;
    if (initializer_zerop(value)) next = last + 1;
    for (; next <= last; ++next) {
      if (!flatten(value, bit_offset + next * stride, pieces)) return false;
    }
  }
  return true;
}

}  // namespace mcdc::exporter
