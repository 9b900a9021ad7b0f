// A store to a fixed slot spells out an address and a value. With an odd address near the slots in
// a register it needs neither: the offset is short, and the register's low byte is never 0.
//
//   movb $1, vectors+9(%rip)     7 bytes          mov %bl, 8(%rbx)      3 bytes
//   movs r2, #1; strb r2, ...    4 to 8           strb r4, [r4, #8]     2
#include "passes/shorten.h"

#include "passes/cfg.h"
#include "passes/vectors.h"

namespace mcdc {
namespace {

// What a machine's shortest store reaches from its base register.
struct Reach {
  HOST_WIDE_INT below = 0;
  HOST_WIDE_INT above = 0;
  std::ptrdiff_t fewest_stores = 0;  // that pay for the register, as measured on zlib and Lua
};

std::optional<Reach> short_reach() {
  const std::string_view target = MCDC_TARGET;
  if (target.starts_with("x86_64")) return Reach{.below = 128, .above = 127, .fewest_stores = 4};
  if (target.starts_with("arm")) return Reach{.below = 0, .above = 31, .fewest_stores = 3};
  return {};
}

struct FixedStore {
  gassign* statement = nullptr;
  tree vectors = nullptr;
  HOST_WIDE_INT slot = 0;
};

// By slot.
std::vector<FixedStore> fixed_stores(function* body) {
  std::vector<FixedStore> stores;
  for_each_statement(body, [&](gimple* statement) {
    const std::optional<SlotStore> store = as_slot_store(statement);
    if (store && store->index == nullptr) {
      stores.push_back({as_a<gassign*>(statement), store->vectors, store->first});
    }
  });
  std::stable_sort(stores.begin(), stores.end(),
                   [](const auto& left, const auto& right) { return left.slot < right.slot; });
  return stores;
}

vec<tree, va_gc>* asm_operand(std::string_view constraint, tree value) {
  tree text = build_string(static_cast<unsigned>(constraint.size()), constraint.data());
  vec<tree, va_gc>* operands = nullptr;
  vec_safe_push(operands, build_tree_list(build_tree_list(NULL_TREE, text), value));
  return operands;
}

// The empty asm hides that the address is a constant, which GCC would put back into each store.
tree load_base(basic_block block, tree vectors, HOST_WIDE_INT slot) {
  tree byte = slot_at(build_fold_addr_expr(vectors), slot);
  tree address = build1(ADDR_EXPR, build_pointer_type(TREE_TYPE(byte)), byte);
  tree base = make_ssa_name(TREE_TYPE(address));
  gasm* load = gimple_build_asm_vec("", asm_operand("0", address), asm_operand("=r", base), nullptr,
                                    nullptr);
  SSA_NAME_DEF_STMT(base) = load;
  pt_solution_set_var(&get_ptr_info(base)->pt, vectors);
  gimple_stmt_iterator start = gsi_after_labels(block);
  gsi_insert_before(&start, load, GSI_SAME_STMT);
  return base;
}

void share_base(std::span<const FixedStore> stores, HOST_WIDE_INT base_slot) {
  basic_block before_all = gimple_bb(stores.front().statement);
  for (const FixedStore& store : stores) {
    before_all = nearest_common_dominator(CDI_DOMINATORS, before_all, gimple_bb(store.statement));
  }
  tree base = load_base(before_all, stores.front().vectors, base_slot);
  for (const FixedStore& store : stores) {
    tree low_byte = make_ssa_name(unsigned_char_type_node);
    gimple_stmt_iterator at = gsi_for_stmt(store.statement);
    gsi_insert_before(&at, gimple_build_assign(low_byte, NOP_EXPR, base), GSI_SAME_STMT);
    gimple_assign_set_lhs(store.statement, slot_at(base, store.slot - base_slot));
    gimple_assign_set_rhs1(store.statement, low_byte);
    update_stmt(store.statement);
  }
}

}  // namespace

void shorten_stores(function* body) {
  const std::optional<Reach> reach = short_reach();
  // Nothing may be put at the start of a block that a longjmp or a nested function's goto enters.
  if (!reach || optimize_size == 0 || body->calls_setjmp || body->has_nonlocal_label) return;
  const std::vector<FixedStore> stores = fixed_stores(body);
  calculate_dominance_info(CDI_DOMINATORS);
  for (auto first = stores.begin(); first != stores.end();) {
    // The vectors are aligned as counters are, so an odd slot has an odd address.
    const HOST_WIDE_INT base_slot = (first->slot + reach->below - 1) | 1;
    const auto last = std::find_if(first, stores.end(), [&](const FixedStore& store) {
      return store.slot > base_slot + reach->above;
    });
    if (last - first < reach->fewest_stores) {
      ++first;
      continue;
    }
    share_base({first, last}, base_slot);
    first = last;
  }
  free_dominance_info(CDI_DOMINATORS);
}

}  // namespace mcdc
