#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "source/program.h"

namespace layerlint::scan {

/// The macros of the translation unit that a thread is scanning.
class MacroTable {
 public:
  /// Stands for the definition of a macro that a `_Pragma` in the code may have restored.
  static constexpr Step kUnknown{};

  /// The step that defines it, null, or kUnknown.
  const Step* operator[](NameId name) const {
    return name < macros_.size() ? macros_[name] : nullptr;
  }

  void set(NameId name, const Step* definition) {
    if (name >= macros_.size()) grow(name);
    if (macros_[name] == definition) return;
    macros_[name] = isRestorable_[name] ? &kUnknown : definition;
    changed_.push_back(name);
  }

  /// Marks the end of the macros that the compiler and its flags define.
  void startSource() { firstOfSource_ = changed_.size(); }

  using Definitions = std::vector<std::pair<NameId, const Step*>>;

  /// The macros that the source has defined, and not undefined again.
  Definitions definedBySource() const {
    Definitions definitions;
    for (const NameId name : std::span(changed_).subspan(firstOfSource_)) {
      if (macros_[name] != nullptr) definitions.emplace_back(name, macros_[name]);
    }
    return definitions;
  }

  /// From now on the macro may take any definition that it has had. It stays known as long as it
  /// has had only one, as `min` and `max` do under libc++.
  void makeRestorable(NameId name) {
    if (name >= macros_.size()) grow(name);
    if (isRestorable_[name]) return;
    isRestorable_[name] = true;
    restorable_.push_back(name);
    const auto bySource = std::span(changed_).subspan(firstOfSource_);
    if (std::ranges::find(bySource, name) != bySource.end()) macros_[name] = &kUnknown;
  }

  /// For `#pragma push_macro` and `pop_macro`.
  void push(NameId name) { saved_.emplace_back(name, (*this)[name]); }
  void pop(NameId name) {
    for (auto entry = saved_.end(); entry != saved_.begin();) {
      if ((--entry)->first != name) continue;
      set(name, entry->second);
      saved_.erase(entry);
      return;
    }
  }

  void clear() {
    for (const NameId name : changed_) macros_[name] = nullptr;
    for (const NameId name : restorable_) isRestorable_[name] = false;
    changed_.clear();
    restorable_.clear();
    saved_.clear();
  }

 private:
  void grow(NameId name) {
    macros_.resize(name + name / 2 + 1024);
    isRestorable_.resize(macros_.size());
  }

  std::vector<const Step*> macros_;
  std::vector<bool> isRestorable_;
  std::vector<NameId> changed_;
  std::size_t firstOfSource_ = 0;
  std::vector<NameId> restorable_;
  std::vector<std::pair<NameId, const Step*>> saved_;
};

}  // namespace layerlint::scan
