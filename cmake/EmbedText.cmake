# Puts text files into the program, so that it needs no data folder for them.
#
#   layerlint_embed_text(TARGET HEADER SYMBOL FILE...)
#
# defines the `const char SYMBOL[]` that HEADER declares as the files' text, one after the other.
# The build runs this same file as a script whenever one of them changes.
if(CMAKE_SCRIPT_MODE_FILE)
  set(bytes "")
  foreach(file IN LISTS FILES)
    file(READ "${file}" hex HEX)
    string(APPEND bytes "${hex}")
  endforeach()
  string(REPEAT "." 64 line)
  string(REGEX REPLACE "(${line})" "\\1\"\n\"" bytes "${bytes}")
  string(REGEX REPLACE "([0-9a-f][0-9a-f])" "\\\\x\\1" bytes "${bytes}")
  file(WRITE "${OUTPUT}" "#include \"${HEADER}\"\n\nconst char ${SYMBOL}[] =\n\"${bytes}\";\n")
  return()
endif()

function(layerlint_embed_text target header symbol)
  string(MAKE_C_IDENTIFIER "${symbol}" name)
  set(output "${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.cpp")
  list(TRANSFORM ARGN PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/" OUTPUT_VARIABLE files)
  add_custom_command(OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DFILES=${files}" "-DHEADER=${header}" "-DSYMBOL=${symbol}"
            "-DOUTPUT=${output}" -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    DEPENDS ${files} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    COMMENT "Embedding ${symbol}"
    VERBATIM)
  target_sources(${target} PRIVATE "${output}")
endfunction()
