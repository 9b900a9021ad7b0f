#include "support/long_text.h"

#include <algorithm>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "support/parallel.h"

namespace mcdc {

void LongText::add_items(std::size_t count, const TextOfItems& text_of) const {
  constexpr std::size_t kItemsPerPiece = 128;  // their text stays in the processor's cache
  std::vector<std::optional<std::string>> waiting((count + kItemsPerPiece - 1) / kItemsPerPiece);
  std::size_t next = 0;
  std::mutex mutex;
  parallel_for(waiting.size(), jobs_, [&](std::size_t piece) {
    const std::size_t begin = piece * kItemsPerPiece;
    std::string text = text_of(begin, std::min(count, begin + kItemsPerPiece));
    const std::lock_guard lock(mutex);
    waiting[piece] = std::move(text);
    for (; next < waiting.size(); ++next) {
      std::optional<std::string> ready = std::exchange(waiting[next], {});
      if (!ready) break;
      add(std::move(*ready));
    }
  });
}

}  // namespace mcdc
