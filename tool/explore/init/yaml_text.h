#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace layerlint::explore {

/// A glob for one file or folder name. Globs have no escape, so `?` stands for each character that
/// would mean something else.
std::string globForName(std::string_view name);

std::string globForPath(std::string_view path);

/// The term for a File::name: a path or a `<spelling>`.
std::string termForFile(std::string_view name, bool isProjectFile);

/// A YAML scalar that reads back as this text, also inside [...] and {...}.
std::string yamlScalar(std::string_view text);

/// "[a, b]", or "a" alone.
std::string yamlSet(const std::vector<std::string>& terms);

}  // namespace layerlint::explore
