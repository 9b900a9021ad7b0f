#include "support/json_writer.h"

#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

namespace mcdc {

struct JsonWriter::State {
  rapidjson::StringBuffer buffer;
  rapidjson::Writer<rapidjson::StringBuffer> writer{buffer};
  std::string written;

  // The buffer stays small enough for the cache.
  void drain(std::size_t least) {
    if (buffer.GetSize() < least) return;
    written.append(buffer.GetString(), buffer.GetSize());
    buffer.Clear();
  }
};

JsonWriter::JsonWriter() : state_(std::make_unique<State>()) {}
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

void JsonWriter::reserve(std::size_t bytes) { state_->written.reserve(bytes); }

void JsonWriter::end_object() {
  constexpr std::size_t kBufferBytes = 1 << 15;
  state_->writer.EndObject();
  state_->drain(kBufferBytes);
}

void JsonWriter::text(std::string_view item) {
  state_->writer.String(item.empty() ? "" : item.data(),
                        static_cast<rapidjson::SizeType>(item.size()));
}

std::string JsonWriter::take() {
  state_->buffer.Put('\n');
  state_->drain(0);
  return std::move(state_->written);
}

}  // namespace mcdc
