#pragma once

#include <cstdint>
#include <cstring>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

// Serialisation of plain data, for caches that only the same build of layerlint reads back. A
// struct takes part by listing its members: `void fields(auto& visit) { visit(a, b); }`.

namespace layerlint {

/// Types that are copied whole. They have no padding, so equal values give equal bytes. A view is
/// written as the text that it points to.
template <typename Value>
concept Bytewise = std::has_unique_object_representations_v<Value> && !std::is_pointer_v<Value> &&
                   !std::is_same_v<Value, std::string_view>;

class BinaryWriter {
 public:
  template <typename... Values>
  void operator()(const Values&... values) {
    (write(values), ...);
  }

  std::string take() { return std::move(bytes_); }

 private:
  template <typename Value>
  void write(const Value& value) {
    if constexpr (Bytewise<Value>) {
      bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else if constexpr (requires { value.second; }) {
      (*this)(value.first, value.second);
    } else if constexpr (requires { value.use_count(); }) {
      write(value != nullptr);
      if (value) write(*value);
    } else if constexpr (requires { value.data(); }) {
      write(static_cast<std::uint32_t>(value.size()));
      if constexpr (Bytewise<typename Value::value_type>) {
        bytes_.append(reinterpret_cast<const char*>(value.data()), value.size() * sizeof value[0]);
      } else {
        for (const auto& item : value) write(item);
      }
    } else {
      const_cast<Value&>(value).fields(*this);
    }
  }

  std::string bytes_;
};

class BinaryReader {
 public:
  explicit BinaryReader(std::string_view bytes) : rest_(bytes) {}

  template <typename... Values>
  void operator()(Values&... values) {
    (read(values), ...);
  }

  /// Whether the values read so far took exactly the bytes given.
  bool complete() const { return !overrun_ && rest_.empty(); }

 private:
  void copy(void* target, std::size_t size) {
    overrun_ |= size > rest_.size();
    if (overrun_ || size == 0) return;
    std::memcpy(target, rest_.data(), size);
    rest_.remove_prefix(size);
  }

  template <typename Value>
  void read(Value& value) {
    if constexpr (Bytewise<Value>) {
      copy(&value, sizeof value);
    } else if constexpr (requires { value.second; }) {
      (*this)(value.first, value.second);
    } else if constexpr (requires { value.use_count(); }) {
      bool present = false;
      read(present);
      if (!present) return;
      auto object = std::make_shared<std::remove_const_t<typename Value::element_type>>();
      read(*object);
      value = std::move(object);
    } else if constexpr (requires { value.data(); }) {
      std::uint32_t size = 0;
      read(size);
      overrun_ |= size > rest_.size();
      value.resize(overrun_ ? 0 : size);
      if constexpr (Bytewise<typename Value::value_type>) {
        copy(value.data(), value.size() * sizeof value[0]);
      } else {
        for (auto& item : value) read(item);
      }
    } else {
      value.fields(*this);
    }
  }

  std::string_view rest_;
  bool overrun_ = false;
};

template <typename... Values>
std::string toBytes(const Values&... values) {
  BinaryWriter writer;
  writer(values...);
  return writer.take();
}

}  // namespace layerlint
