#include "support/json_writer.h"

#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <utility>

namespace mcdc {

struct JsonWriter::State {
  rapidjson::StringBuffer buffer;
  rapidjson::Writer<rapidjson::StringBuffer> writer{buffer};
  std::string written;
  const LongText* long_text = nullptr;  // takes what is written

  // The buffer stays small enough for the cache.
  void drain(std::size_t least) {
    if (buffer.GetSize() < least) return;
    written.append(buffer.GetString(), buffer.GetSize());
    buffer.Clear();
    if (long_text != nullptr) long_text->add(std::exchange(written, {}));
  }
};

JsonWriter::JsonWriter() : state_(std::make_unique<State>()) {}
JsonWriter::JsonWriter(const LongText& text) : JsonWriter() { state_->long_text = &text; }
JsonWriter::~JsonWriter() = default;

void JsonWriter::key(std::string_view name) { text(name); }
void JsonWriter::null() { state_->writer.Null(); }
void JsonWriter::boolean(bool item) { state_->writer.Bool(item); }
void JsonWriter::number(std::uint64_t item) { state_->writer.Uint64(item); }
void JsonWriter::number(std::int64_t item) { state_->writer.Int64(item); }
void JsonWriter::number(double item) { state_->writer.Double(item); }
void JsonWriter::begin_object() { state_->writer.StartObject(); }
void JsonWriter::begin_array() { state_->writer.StartArray(); }
void JsonWriter::end_array() { state_->writer.EndArray(); }

void JsonWriter::end_object() {
  constexpr std::size_t kBufferBytes = 1 << 15;
  state_->writer.EndObject();
  state_->drain(kBufferBytes);
}

void JsonWriter::text(std::string_view item) {
  state_->writer.String(item.empty() ? "" : item.data(),
                        static_cast<rapidjson::SizeType>(item.size()));
}

void JsonWriter::elements_in_parallel(
    std::size_t count, const std::function<void(JsonWriter&, std::size_t)>& write_item) {
  const LongText& text = *state_->long_text;
  const auto add_elements = [&](std::string elements) {
    if (elements.empty()) return;
    state_->writer.RawValue("", 0, rapidjson::kObjectType);  // for the comma
    state_->drain(0);
    text.add(std::move(elements));
  };
  LongText(add_elements, text.jobs()).add_items(count, [&](std::size_t begin, std::size_t end) {
    JsonWriter piece;
    piece.begin_array();
    rapidjson::StringBuffer& buffer = piece.state_->buffer;
    buffer.Clear();  // of the bracket
    for (std::size_t index = begin; index < end; ++index) write_item(piece, index);
    return std::move(piece.state_->written.append(buffer.GetString(), buffer.GetSize()));
  });
}

void JsonWriter::finish() {
  state_->buffer.Put('\n');
  state_->drain(0);
}

std::string JsonWriter::take() {
  finish();
  return std::move(state_->written);
}

}  // namespace mcdc
