#include "support/executable.h"

#include <link.h>
#include <llvm/Support/MathExtras.h>
#include <sys/auxv.h>

#include <algorithm>
#include <cstring>
#include <span>

namespace layerlint {
namespace {

/// An ELF note is a header, its owner's name and its contents, with the last two padded.
std::string_view buildIdAmong(std::string_view notes, std::size_t alignment) {
  constexpr std::string_view kOwner(ELF_NOTE_GNU, sizeof ELF_NOTE_GNU);
  for (ElfW(Nhdr) note; notes.size() >= sizeof note;) {
    std::memcpy(&note, notes.data(), sizeof note);
    const std::size_t start = llvm::alignTo(sizeof note + note.n_namesz, alignment);
    if (start > notes.size()) break;
    if (note.n_type == NT_GNU_BUILD_ID && notes.substr(sizeof note, note.n_namesz) == kOwner) {
      return notes.substr(start, note.n_descsz);
    }
    const std::size_t end = llvm::alignTo(start + note.n_descsz, alignment);
    notes.remove_prefix(std::min(end, notes.size()));
  }
  return {};
}

int readBuildId(dl_phdr_info* object, std::size_t, void* result) {
  auto& id = *static_cast<std::string_view*>(result);
  for (const auto& segment : std::span(object->dlpi_phdr, object->dlpi_phnum)) {
    if (segment.p_type != PT_NOTE || !id.empty()) continue;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers.
    const auto* notes = reinterpret_cast<const char*>(object->dlpi_addr + segment.p_vaddr);
    id = buildIdAmong({notes, segment.p_memsz}, segment.p_align == 8 ? 8 : 4);
  }
  return 1;  // The first object is the program, and the rest are its libraries.
}

}  // namespace

std::string_view buildId() {
  std::string_view id;
  dl_iterate_phdr(readBuildId, &id);
  return id;
}

const char* startedAs() {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel gives the address as a number.
  const auto* path = reinterpret_cast<const char*>(getauxval(AT_EXECFN));
  return path != nullptr ? path : "layerlint";
}

}  // namespace layerlint
