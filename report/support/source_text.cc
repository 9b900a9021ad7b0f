#include "support/source_text.h"

#include <md5.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <optional>

#include "notes/utf8.h"
#include "support/files.h"
#include "support/words.h"

namespace mcdc {

std::string path_on_disk(const Report& report, const std::string& file) {
  return spelled_on_disk(std::filesystem::path(report.root) / file);
}

std::string md5_of(std::string_view bytes) {
  std::array<char, MD5_DIGEST_STRING_LENGTH> hex{};
  return MD5Data(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size(), hex.data());
}

SourceText::SourceText(const std::string& path, std::string_view md5) {
  std::optional<std::string> bytes = read_file_if_readable(path);
  if (!bytes) return;
  state_ = md5.empty() || md5_of(*bytes) == md5 ? State::as_compiled : State::edited;
  text_ = is_ascii(*bytes) ? std::move(*bytes) : to_utf8(*bytes);

  // As in GCC, a line ends at LF, CRLF or a lone CR.
  const std::string_view text = text_;
  std::size_t begin = text.size() - without_byte_order_mark(text).size();
  std::size_t feed = text.find('\n');
  std::size_t carriage = text.find('\r');
  while (begin < text.size()) {
    if (feed < begin) feed = text.find('\n', begin);
    if (carriage < begin) carriage = text.find('\r', begin);
    const std::size_t end = std::min({feed, carriage, text.size()});
    lines_.push_back({begin, end - begin});
    begin = end + (end == carriage && feed == end + 1 ? 2 : 1);
  }
}

std::string_view SourceText::line(std::uint32_t number) const {
  if (number == 0 || number > lines_.size()) return {};
  return std::string_view(text_).substr(lines_[number - 1].begin, lines_[number - 1].size);
}

}  // namespace mcdc
