// Text for a terminal, laid out as a compiler's diagnostics are.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "model/model.h"

namespace mcdc::explain {

enum class Tone : std::uint8_t { plain, strong, gap, warning, note, help, faint };

// A piece of source to underline.
struct Mark {
  Range range;
  std::string label;
  bool at_fault = false;
};

// One vector in a table.
struct Row {
  std::string heading;
  std::string_view values;
  bool result = false;
  std::string remark;
  Tone tone = Tone::plain;
};

class Page {
 public:
  explicit Page(bool color) : color_(color) {}

  std::string take() { return std::move(text_); }

  void write(std::string_view text, Tone tone = Tone::plain);
  void line(std::string_view text = {}, Tone tone = Tone::plain);

  // "file:12:10: message (score)". `place` may be empty.
  void headline(std::string_view place, std::string_view message, std::string_view score);

  // "  note: message"
  void tagged(std::string_view tag, Tone tone, std::string_view message);
  // A further line, under the message of a line with this tag.
  void under(std::string_view tag, std::string_view message);

  // The lines of `range` that `source` has. `marks` are in source order.
  void excerpt(const std::map<std::uint32_t, std::string>& source, const Range& range,
               const std::vector<Mark>& marks);

  // The labels of a table's columns, and one of its rows.
  void columns(std::size_t conditions);
  void row(const Row& row);

 private:
  void source_line(std::uint32_t number, std::string_view text, const Range& decision,
                   const std::vector<Mark>& marks);

  bool color_;
  std::string text_;
};

}  // namespace mcdc::explain
