// A source file as it is on disk now.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "model/model.h"

namespace mcdc {

// The absolute path of one of a report's files, with the bytes that its name has there.
std::string path_on_disk(const Report& report, const std::string& file);

// In lower-case hex.
std::string md5_of(std::string_view bytes);

class SourceText {
 public:
  enum class State : std::uint8_t { as_compiled, edited, missing };

  // `md5` is SourceFile::md5. If that is empty, a file that can be read counts as unchanged.
  SourceText(const std::string& path, std::string_view md5);

  State state() const { return state_; }
  std::uint32_t line_count() const { return static_cast<std::uint32_t>(lines_.size()); }

  // Counted from 1; UTF-8, without a line ending or byte-order mark. Empty outside the file.
  std::string_view line(std::uint32_t number) const;

 private:
  struct Span {
    std::size_t begin = 0;
    std::size_t size = 0;
  };

  State state_ = State::missing;
  std::string text_;
  std::vector<Span> lines_;
};

}  // namespace mcdc
