#pragma once

#include <string>

#include "doxygen/read/output_builder.h"

namespace layerlint::doxygen {

/// Reads the XML of each file that index.xml lists: others may be left from an earlier run.
/// Throws Error.
void readXmlIndex(const std::string& path, OutputBuilder& builder);

/// Reads only the start and the end of one file's XML, since the bulk between has no includes.
/// Throws Error.
void readXmlCompound(const std::string& path, OutputBuilder& builder);

}  // namespace layerlint::doxygen
