#include "graph/symbol_index.h"

#include "support/text.h"

namespace layerlint {

NameHash hashOfName(std::string_view name, NameScope scope) {
  return static_cast<NameHash>(hashOf(name)) + static_cast<NameHash>(scope);
}

}  // namespace layerlint
