// The memory of one run. Reading what the run has not written makes an input of it.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "generate/state/cells.h"
#include "generate/state/inputs.h"
#include "generate/state/path.h"

namespace mcdc::generate {

// For Path::approximate.
inline constexpr const char* kMadeUpAddresses = "the search makes up addresses";
inline constexpr const char* kUndisturbedMemory = "nothing else changes memory during a test";
inline constexpr const char* kZeroPadding = "padding counts as zero";

// How much of an object a test must provide.
struct Footprint {
  std::uint64_t bytes = 0;
  std::uint64_t alignment = 1;
  std::vector<View> views;  // the other types that the run took it for
};

// What the `static` variables inside functions hold, where that is not what they started with.
using HiddenState = std::map<ObjectId, Cells>;

class Memory {
 public:
  Memory(const Subject& subject, Inputs& inputs, Terms& terms, Path& path,
         const Assignment& assignment, const HiddenState& hidden);

  Value add_local(std::uint32_t type, std::uint64_t bytes);
  std::size_t local_count() const { return locals_.size(); }
  void end_locals_from(std::size_t first);

  // The scalar of `type` at `pointer` plus `bit_offset`.
  Value load(const Value& pointer, std::uint32_t type, std::uint64_t bit_offset = 0,
             bool is_bit_field = false);
  // `value` has the width that it takes up.
  void store(const Value& pointer, const Value& value, std::uint64_t bit_offset = 0);
  void copy(const Value& to, const Value& from, std::uint64_t bytes);
  void fill(const Value& to, const Value& byte, std::uint64_t bytes);

  // Each stops the run if C leaves the operation undefined.
  void check_offset(const Value& pointer, const Value& moved);
  void check_same_object(const Value& first, const Value& second);
  void check_room(const Value& pointer, const Value& bytes);
  void view(const Value& pointer, std::uint32_t type, std::uint64_t alignment);
  ObjectId function_at(const Value& pointer);

  // Notes it if the real addresses may be equal, although those that the search made up are not.
  void note_comparison(const Value& first, const Value& second);

  // The bytes from `pointer` that a stub may fill with `element`s; 0 unless it points at a local.
  std::uint64_t output_bytes(const Value& pointer, const ir::Type& element);

  const std::vector<VariableId>& reads() const { return reads_; }
  std::map<ObjectId, Footprint> footprints() const;
  // Nothing if the next call could not start from it.
  std::optional<HiddenState> hidden_state() const;
  bool uses_hidden_state() const { return uses_hidden_state_; }

 private:
  struct Storage {
    ObjectId id = 0;
    std::uint32_t type = 0;
    std::uint64_t base = 0;
    std::uint64_t bytes = 0;
    const Cells* constants = nullptr;  // in place of `cells`, for an object that cannot change
    Cells cells;                       // up to the last one touched
    Footprint footprint;
    bool is_input = false;
    bool is_hidden = false;
    bool is_live = true;
  };

  Storage& storage(ObjectId id);
  void start_global(Storage& storage, std::uint32_t index);
  Storage& pointee(const Value& pointer);
  bool is_anchored(const Value& pointer) const;
  bool may_coincide(const Value& pointer, const Value& other) const;
  void require_inside(Storage& storage, const Value& pointer, std::uint64_t bytes,
                      const char* fault);
  std::uint64_t settle(Storage& storage, const Value& pointer, std::uint64_t bytes);
  Cells& writable(Storage& storage, std::uint64_t end);
  std::optional<Value> load_from_table(Storage& storage, const Value& pointer, Span span);
  Value load_at(Storage& storage, Span span, std::uint32_t type, bool is_bit_field);

  // In lazy_inputs.cc.
  View own_view(const Storage& storage, std::uint64_t byte) const;
  bool has_part(const Storage& storage, View view) const;
  bool supply_match(Storage& storage, Span span, std::uint32_t type);
  void supply_byte(Storage& storage, std::uint64_t byte);
  bool is_untouched(Storage& storage, const Part& scalar);
  void supply(Storage& storage, View holder, const Part& scalar);
  void write_input(Cells& cells, Span span, const Value& value, bool is_signed);
  Value pointer_domain(const Variable& variable, const Value& pointer);
  Value number_domain(const Variable& variable, const Value& number);

  const Subject& subject_;
  const ir::Program& program_;
  Inputs& inputs_;
  Terms& terms_;
  Path& path_;
  const Assignment& assignment_;
  const HiddenState& hidden_;
  std::map<ObjectId, Storage> objects_;
  std::deque<Storage> locals_;
  std::vector<std::size_t> live_locals_;
  std::uint64_t stack_top_;
  std::vector<VariableId> reads_;
  std::vector<ObjectId> pointed_at_;  // by the input pointers read so far
  bool uses_hidden_state_ = false;
};

}  // namespace mcdc::generate
