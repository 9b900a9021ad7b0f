#include "export/function.h"

#include "export/builder.h"
#include "export/exits.h"
#include "export/spelling.h"
#include "export/statements.h"
#include "probe.h"

namespace mcdc::exporter {
namespace {

using ir::Op;

// A block keeps GCC's index, so the entry is 0. Those that a `switch` needs come after.
class FunctionLowering {
 public:
  FunctionLowering(Tables& tables, function* body, ir::Function& lowered)
      : tables_(tables), body_(body), lowered_(lowered), builder_(tables, lowered) {}

  void run() {
    lowered_.blocks.resize(last_basic_block_for_fn(body_));
    lowered_.is_irregular = body_->calls_setjmp || body_->has_nonlocal_label;
    builder_.locate(DECL_SOURCE_LOCATION(body_->decl));
    lower_parameters();
    basic_block block = nullptr;
    FOR_ALL_BB_FN(block, body_) {
      if (block != EXIT_BLOCK_PTR_FOR_FN(body_)) lower_block(block);
    }
  }

 private:
  void lower_parameters() {
    bool by_reference = DECL_BY_REFERENCE(DECL_RESULT(body_->decl));
    for (tree declared = DECL_ARGUMENTS(body_->decl); declared != NULL_TREE;
         declared = DECL_CHAIN(declared)) {
      tree type = TREE_TYPE(declared);
      by_reference = by_reference || DECL_BY_REFERENCE(declared);
      ir::Parameter parameter;
      if (DECL_NAME(declared) != NULL_TREE) {
        parameter.name = IDENTIFIER_POINTER(DECL_NAME(declared));
      }
      parameter.declared = {tables_.type(type), spell_unqualified(type)};
      if (!is_gimple_reg(declared)) {
        parameter.operand = builder_.address(declared);
      } else if (tree name = ssa_default_def(body_, declared); name != NULL_TREE) {
        parameter.operand = builder_.name(name);
      } else {
        parameter.operand = builder_.temporary(type);
      }
      lowered_.parameters.push_back(std::move(parameter));
    }
    if (by_reference) builder_.unsupported("a class with a copy constructor, passed by value");
  }

  void lower_block(basic_block block) {
    builder_.enter_block(block->index);
    gimple* last = nullptr;
    if (block != ENTRY_BLOCK_PTR_FOR_FN(body_)) {
      for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at)) {
        if (is_gimple_debug(gsi_stmt(at))) continue;
        last = gsi_stmt(at);
        builder_.locate(gimple_location(last));
        lower_statement(last);
      }
    }
    const auto code = last == nullptr ? GIMPLE_NOP : gimple_code(last);
    if (code == GIMPLE_COND) return lower_branch(as_a<gcond*>(last));
    if (code == GIMPLE_SWITCH) return lower_switch(as_a<gswitch*>(last));
    if (code == GIMPLE_RETURN) return lower_return(as_a<greturn*>(last));
    lower_jump(block);
  }

  void lower_statement(gimple* statement) {
    if (const std::optional<Probe> probe = as_probe(statement)) {
      std::uint32_t value = builder_.read(probe->value);
      if (probe->inverted) value = builder_.compute(Op::bit_not, boolean_type_node, {value});
      ir::Instruction& instruction = builder_.emit(Op::probe, {value});
      instruction.number = probe->decision;
      instruction.detail = probe->condition;
      return;
    }
    switch (gimple_code(statement)) {
      case GIMPLE_ASSIGN:
        return lower_assignment(builder_, as_a<gassign*>(statement));
      case GIMPLE_CALL:
        return lower_call(builder_, tables_, as_a<gcall*>(statement));
      case GIMPLE_ASM:
        return lower_assembly(as_a<gasm*>(statement));
      case GIMPLE_GOTO:
        builder_.unsupported("a computed goto");
        return;
      case GIMPLE_COND:
      case GIMPLE_SWITCH:
      case GIMPLE_RETURN:
      case GIMPLE_LABEL:
      case GIMPLE_NOP:
      case GIMPLE_PREDICT:
        return;
      default:
        builder_.unsupported(gimple_code_name[gimple_code(statement)]);
    }
  }

  void lower_assembly(gasm* assembly) {
    if (is_exit_mark(assembly)) {
      const auto [entry, is_new] = exits_.emplace(gimple_location(assembly), exits_.size());
      if (is_new) lowered_.exits.push_back(builder_.line());
      builder_.emit(Op::exit).number = entry->second;
    } else if (*gimple_asm_string(assembly) == '\0' && gimple_asm_noutputs(assembly) == 0) {
      builder_.emit(Op::barrier);
    } else {
      builder_.unsupported("inline assembly");
    }
  }

  ir::Edge lower_edge(edge taken) {
    ir::Edge lowered{static_cast<std::uint32_t>(taken->dest->index), {}};
    if ((taken->flags & EDGE_ABNORMAL) != 0) lowered_.is_irregular = true;
    for (gphi_iterator at = gsi_start_phis(taken->dest); !gsi_end_p(at); gsi_next(&at)) {
      tree result = gimple_phi_result(at.phi());
      if (virtual_operand_p(result) || !builder_.is_scalar(TREE_TYPE(result))) continue;
      lowered.moves.push_back(
          {builder_.name(result), builder_.read(gimple_phi_arg_def(at.phi(), taken->dest_idx))});
    }
    return lowered;
  }

  void end_block(Op op, std::vector<std::uint32_t> operands, std::vector<ir::Edge> edges) {
    builder_.emit(op, std::move(operands));
    lowered_.blocks[builder_.block()].edges = std::move(edges);
  }

  void lower_jump(basic_block block) {
    std::vector<ir::Edge> edges;
    bool goes_on = false;
    for (edge taken : block->succs) {
      if (taken->dest == EXIT_BLOCK_PTR_FOR_FN(body_)) continue;
      const bool is_normal = (taken->flags & (EDGE_EH | EDGE_ABNORMAL)) == 0;
      edges.insert(is_normal ? edges.begin() : edges.end(), lower_edge(taken));
      goes_on = goes_on || is_normal;
    }
    end_block(goes_on ? Op::jump : Op::unreachable, {}, std::move(edges));
  }

  void lower_branch(gcond* branch) {
    edge if_true = nullptr;
    edge if_false = nullptr;
    extract_true_false_edges_from_block(gimple_bb(branch), &if_true, &if_false);
    const std::uint32_t test = lower_comparison(builder_, gimple_cond_code(branch),
                                                gimple_cond_lhs(branch), gimple_cond_rhs(branch));
    end_block(Op::branch, {test}, {lower_edge(if_true), lower_edge(if_false)});
  }

  // A chain of branches, one for each case.
  void lower_switch(gswitch* choice) {
    tree index = gimple_switch_index(choice);
    const auto compare = [&](tree_code code, tree label) {
      return lower_comparison(builder_, code, index, fold_convert(TREE_TYPE(index), label));
    };
    for (unsigned at = 1; at < gimple_switch_num_labels(choice); ++at) {
      tree label = gimple_switch_label(choice, at);
      const std::uint32_t test = CASE_HIGH(label) == NULL_TREE
                                     ? compare(EQ_EXPR, CASE_LOW(label))
                                     : builder_.compute(Op::bit_and, boolean_type_node,
                                                        {compare(GE_EXPR, CASE_LOW(label)),
                                                         compare(LE_EXPR, CASE_HIGH(label))});
      const auto next = static_cast<std::uint32_t>(lowered_.blocks.size());
      lowered_.blocks.emplace_back();
      end_block(Op::branch, {test},
                {lower_edge(gimple_switch_edge(body_, choice, at)), ir::Edge{next, {}}});
      builder_.enter_block(next);
    }
    end_block(Op::jump, {}, {lower_edge(gimple_switch_default_edge(body_, choice))});
  }

  void lower_return(greturn* leaving) {
    std::vector<std::uint32_t> operands;
    tree result = gimple_return_retval(leaving);
    if (result != NULL_TREE) operands.push_back(builder_.read(result));
    end_block(Op::leave, std::move(operands), {});
  }

  Tables& tables_;
  function* body_;
  ir::Function& lowered_;
  Builder builder_;
  std::map<location_t, std::size_t> exits_;
};

}  // namespace

void lower_function(Tables& tables, function* body, ir::Function& lowered) {
  FunctionLowering(tables, body, lowered).run();
}

}  // namespace mcdc::exporter
