#pragma once

#include <rapidjson/reader.h>
#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <new>

// RapidJSON's classes, with an allocator that throws. They do not check the default one's result.

namespace tilebase {

struct JsonAllocator : rapidjson::CrtAllocator {
  void* Realloc(void* memory, size_t old_size, size_t new_size) {
    void* const resized = CrtAllocator::Realloc(memory, old_size, new_size);
    if (resized == nullptr && new_size > 0) throw std::bad_alloc();
    return resized;
  }
};

using JsonBuffer = rapidjson::GenericStringBuffer<rapidjson::UTF8<>, JsonAllocator>;
using JsonSaxReader = rapidjson::GenericReader<rapidjson::UTF8<>, rapidjson::UTF8<>, JsonAllocator>;
using JsonSaxWriter =
    rapidjson::Writer<JsonBuffer, rapidjson::UTF8<>, rapidjson::UTF8<>, JsonAllocator>;

}  // namespace tilebase
