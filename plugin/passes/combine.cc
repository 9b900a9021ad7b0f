#include "passes/combine.h"

#include "notes/encoding.h"
#include "passes/cfg.h"
#include "passes/counter_tables.h"
#include "passes/handover.h"
#include "passes/joins.h"
#include "passes/vectors.h"
#include "unit.h"

namespace mcdc {
namespace {

// Without a limit, the notes of a long row of tests would grow with its square.
constexpr std::size_t kMostHandedOver = 16;

using Slots = std::set<std::uint32_t>;

bool favours_speed() { return optimize >= 2 && optimize_size == 0; }

std::uint32_t next_joint_slot() {
  const notes::JointSlots& joint = unit().notes.joint_slots;
  return joint.first + static_cast<std::uint32_t>(joint.meanings.size());
}

// The first of the joint slots for a store that takes over `earlier`. Nothing if all are used.
std::optional<std::uint32_t> joint_slots_for(const SlotStore& store, const Slots& earlier) {
  static std::map<std::vector<Slots>, std::uint32_t> known;
  std::vector<Slots> meanings(store.count, earlier);
  for (std::uint32_t at = 0; at < store.count; ++at) meanings[at].insert(store.first + at);
  if (const auto found = known.find(meanings); found != known.end()) return found->second;
  const std::uint32_t first = next_joint_slot();
  if (first + store.count > unit().notes.slots) return {};

  notes::JointSlots& joint = unit().notes.joint_slots;
  if (joint.meanings.empty()) joint.checksum = notes::checksum(unit().encoded_notes);
  for (const Slots& meaning : meanings) {
    joint.meanings.emplace_back(meaning.begin(), meaning.end());
    std::uint64_t hash = joint.checksum;
    for (const std::uint32_t slot : meaning) hash = mix(hash, slot);
    joint.checksum = static_cast<std::uint32_t>(hash);
  }
  known.emplace(std::move(meanings), first);
  return first;
}

void make_store(gimple* statement, SlotStore store, Slots earlier) {
  gimple_stmt_iterator at = gsi_for_stmt(statement);
  if (store.index == nullptr) earlier.erase(store.first);
  if (const auto joint = earlier.empty() ? std::nullopt : joint_slots_for(store, earlier)) {
    store.first = *joint;
  } else {
    for (const std::uint32_t slot : earlier) {
      gsi_insert_before(&at, build_store({.vectors = store.vectors, .first = slot}), GSI_SAME_STMT);
    }
  }
  gsi_insert_before(&at, build_store(store), GSI_SAME_STMT);
  remove_statement(statement);
}

void make_stores(function* body, bool combining) {
  const std::vector<basic_block> blocks = blocks_in_order(body);
  const Handover handover(blocks);
  std::unordered_map<basic_block, Slots> handed_to;
  for (basic_block block : blocks) {
    Slots earlier = std::move(handed_to[block]);
    for_each_statement(block, [&](gimple* statement) {
      const std::optional<SlotStore> store = as_slot_store(statement);
      if (!store) return;
      if (combining && earlier.size() < kMostHandedOver && handover.may_hand_over(statement)) {
        earlier.insert(store->first);
        remove_statement(statement);
      } else {
        make_store(statement, *store, std::exchange(earlier, {}));
      }
    });
    if (earlier.empty()) continue;
    for (edge out : block->succs) handed_to[out->dest] = earlier;
  }
}

}  // namespace

void reserve_joint_slots() {
  // The joint slots are chosen function by function as code is made, and change a checksum in
  // GCC's tables. So this run must make the code, and must write the variables after it.
  if (!favours_speed() || flag_generate_lto || flag_generate_offload || !flag_toplevel_reorder) {
    return;
  }
  notes::Unit& notes = unit().notes;
  notes.joint_slots.first = notes.slots;
  notes.slots *= 2;
}

bool combines_stores() { return unit().notes.joint_slots.first != 0; }

void combine_stores(function* body) {
  if (!combines_stores()) return;
  bool has_store = false;
  for_each_statement(body,
                     [&](const gimple* each) { has_store = has_store || as_slot_store(each); });
  if (!has_store) return;
  const std::uint32_t first_unused = next_joint_slot();
  // A function can have a level of its own, and get placeholders by inlining.
  const bool combining = favours_speed() && first_unused < unit().notes.slots;
  if (combining) {
    sink_common_stores(body);
    update_ssa_after_stores(body);
    separate_short_joins(body);
    update_ssa_after_stores(body);
  }
  make_stores(body, combining);
  update_ssa_after_stores(body);
  if (combining) cleanup_tree_cfg();
  if (next_joint_slot() != first_unused) change_data_checksum(unit().notes.joint_slots.checksum);
}

}  // namespace mcdc
