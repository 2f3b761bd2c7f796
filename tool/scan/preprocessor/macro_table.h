#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include "scan/preprocessor/program.h"

namespace layerlint::scan {

/// The macros of the command that a thread is scanning.
class MacroTable {
 public:
  /// The step that defines it, or null.
  const Step* operator[](Symbol name) const {
    return name < macros_.size() ? macros_[name] : nullptr;
  }

  void set(Symbol name, const Step* definition) {
    if (name >= macros_.size()) macros_.resize(name + name / 2 + 1024);
    macros_[name] = definition;
    changed_.push_back(name);
  }

  /// For `#pragma push_macro` and `pop_macro`.
  void push(Symbol name) { saved_.emplace_back(name, (*this)[name]); }
  void pop(Symbol name) {
    for (auto entry = saved_.end(); entry != saved_.begin();) {
      if ((--entry)->first != name) continue;
      set(name, entry->second);
      saved_.erase(entry);
      return;
    }
  }

  void clear() {
    for (const Symbol name : changed_) macros_[name] = nullptr;
    changed_.clear();
    saved_.clear();
  }

 private:
  std::vector<const Step*> macros_;
  std::vector<Symbol> changed_;
  std::vector<std::pair<Symbol, const Step*>> saved_;
};

}  // namespace layerlint::scan
