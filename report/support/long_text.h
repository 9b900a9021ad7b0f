// Writing a text that may have hundreds of megabytes, without holding it whole.
#pragma once

#include <cstddef>
#include <functional>
#include <string>

namespace mcdc {

class LongText {
 public:
  using Sink = std::function<void(std::string)>;

  // `sink` gets the pieces in order, from one thread at a time.
  LongText(Sink sink, unsigned jobs) : sink_(std::move(sink)), jobs_(jobs) {}

  void add(std::string piece) const { sink_(std::move(piece)); }

  // Adds the text of `count` items. Several threads call `text_of` at once, each for some items.
  using TextOfItems = std::function<std::string(std::size_t begin, std::size_t end)>;
  void add_items(std::size_t count, const TextOfItems& text_of) const;

  unsigned jobs() const { return jobs_; }

 private:
  Sink sink_;
  unsigned jobs_;
};

using LongTextWriter = std::function<void(const LongText&)>;

}  // namespace mcdc
