#include "support/json_writer.h"

#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

namespace mcdc {

struct JsonWriter::State {
  rapidjson::StringBuffer buffer;
  rapidjson::Writer<rapidjson::StringBuffer> writer{buffer};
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
void JsonWriter::end_object() { state_->writer.EndObject(); }
void JsonWriter::begin_array() { state_->writer.StartArray(); }
void JsonWriter::end_array() { state_->writer.EndArray(); }

void JsonWriter::text(std::string_view item) {
  state_->writer.String(item.empty() ? "" : item.data(),
                        static_cast<rapidjson::SizeType>(item.size()));
}

std::string JsonWriter::take() {
  state_->buffer.Put('\n');
  return {state_->buffer.GetString(), state_->buffer.GetSize()};
}

}  // namespace mcdc
