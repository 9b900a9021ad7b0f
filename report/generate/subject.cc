#include "generate/subject.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "read/paths.h"

namespace mcdc::generate {

bool is_named(const ir::Function& function, const std::string& name) {
  std::string bare = "::";
  int depth = 0;
  for (const char letter : function.name) {
    if (letter == '<') ++depth;
    if (depth == 0) bare += letter;
    if (letter == '>') --depth;
  }
  // The name of an operator may hold either bracket.
  return bare.ends_with("::" + name) || ("::" + function.name).ends_with("::" + name);
}

Subject::Subject(ir::Program exported, notes::Unit notes, std::uint32_t function)
    : program_(std::move(exported)), unit_(std::move(notes)), entry_(function), first_blocks_(1) {
  for (const ir::Function& each : program_.functions) {
    first_blocks_.push_back(first_blocks_.back() + static_cast<BlockId>(each.blocks.size()));
  }
  find_address_taken();
  find_reachable();
}

void Subject::find_address_taken() {
  std::set<std::uint32_t> taken;
  const auto note = [&](const ir::Operand& operand) {
    if (operand.kind == ir::Operand::Kind::function && !function(operand.index).blocks.empty()) {
      taken.insert(operand.index);
    }
  };
  for (const ir::Global& global : program_.globals) {
    for (const ir::Piece& piece : global.initial) note(piece.value);
  }
  for (std::uint32_t index = 0; index < program_.functions.size(); ++index) {
    const ir::Function& user = function(index);
    std::vector<bool> is_called(user.operands.size());
    for_each(ir::Op::call, index, [&](const ir::Instruction& call, BlockId) {
      is_called[call.operands.front()] = true;
    });
    for (std::size_t operand = 0; operand < is_called.size(); ++operand) {
      if (!is_called[operand]) note(user.operands[operand]);
    }
  }
  address_taken_.assign(taken.begin(), taken.end());
}

void Subject::find_reachable() {
  std::set<std::uint32_t> seen = {entry_};
  reachable_ = {entry_};
  for (std::size_t next = 0; next < reachable_.size(); ++next) {
    const std::uint32_t caller = reachable_[next];
    for_each(ir::Op::call, caller, [&](const ir::Instruction& call, BlockId) {
      for (const std::uint32_t callee : callees(function(caller), call)) {
        if (seen.insert(callee).second) reachable_.push_back(callee);
      }
    });
  }
}

std::uint32_t Subject::function_of(BlockId block) const {
  const auto after = std::upper_bound(first_blocks_.begin(), first_blocks_.end(), block);
  return static_cast<std::uint32_t>(after - first_blocks_.begin() - 1);
}

const ir::Block& Subject::block(BlockId block) const {
  const std::uint32_t owner = function_of(block);
  return function(owner).blocks[block - first_block(owner)];
}

std::string Subject::place(Site site) const {
  const std::string& file = function(function_of(site.block)).file;
  return fmt::format("{}:{}", paths::base_name(file),
                     block(site.block).instructions[site.instruction].line);
}

std::vector<std::uint32_t> Subject::callees(const ir::Function& caller,
                                            const ir::Instruction& call) const {
  const ir::Operand& callee = caller.operands[call.operands.front()];
  if (callee.kind == ir::Operand::Kind::function) {
    if (function(callee.index).blocks.empty()) return {};
    return {callee.index};
  }
  std::vector<std::uint32_t> candidates = address_taken_;
  std::erase_if(candidates, [&](std::uint32_t candidate) {
    return function(candidate).parameters.size() + 1 > call.operands.size();
  });
  return candidates;
}

bool Subject::are_alike(std::uint32_t first, std::uint32_t second) const {
  if (first == second) return true;
  const ir::Type& a = type(first);
  const ir::Type& b = type(second);
  if (a.kind != b.kind || a.bytes != b.bytes) return false;
  switch (a.kind) {
    case ir::Type::Kind::integer:
      return a.bytes == 1;
    case ir::Type::Kind::pointer:
    case ir::Type::Kind::array:
      return are_alike(a.target.type, b.target.type);
    case ir::Type::Kind::function:
      return are_alike(a.target.type, b.target.type) &&
             std::equal(a.parameters.begin(), a.parameters.end(), b.parameters.begin(),
                        b.parameters.end(), [&](const ir::Spelled& x, const ir::Spelled& y) {
                          return are_alike(x.type, y.type);
                        });
    default:
      return false;
  }
}

}  // namespace mcdc::generate
