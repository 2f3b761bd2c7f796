find_package(EXPAT REQUIRED)
find_package(CLI11 REQUIRED)
# Debian's libfyaml has no CMake package.
find_path(LAYERLINT_FYAML_INCLUDE_DIR libfyaml.h)
find_library(LAYERLINT_FYAML fyaml)
if(NOT LAYERLINT_FYAML_INCLUDE_DIR OR NOT LAYERLINT_FYAML)
  message(FATAL_ERROR "layerlint needs libfyaml. On Debian: apt install libfyaml-dev")
endif()

# One library for the program, the tests and the benchmarks. layerlint.yaml keeps its folders apart.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/main.cpp)
add_library(layerlint_core STATIC ${sources})
target_include_directories(layerlint_core PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(layerlint_core SYSTEM PRIVATE ${LAYERLINT_FYAML_INCLUDE_DIR})
layerlint_compile_by_folder(layerlint_core ${sources})
target_link_libraries(layerlint_core
  PUBLIC layerlint_settings layerlint_clang
  PRIVATE ${LAYERLINT_FYAML} EXPAT::EXPAT CLI11::CLI11)
set_source_files_properties(support/installation.cpp PROPERTIES COMPILE_DEFINITIONS
  "LAYERLINT_VERSION=\"${PROJECT_VERSION}\";LAYERLINT_CLANG_HEADERS=\"${LAYERLINT_CLANG_HEADERS}\"")

include(${PROJECT_SOURCE_DIR}/cmake/EmbedText.cmake)
set(scripts data words dom position address controls names tree folding order structure layout boxes
            diagram matrix architecture lines dialog findings evidence subject search chains why treemap
            costs changes header main)
list(TRANSFORM scripts REPLACE ".+" "explore/page/\\0.js")
set(page layerlint_core explore/page_text.h)
layerlint_embed_text(${page} layerlint::explore::kPageHtml explore/page/page.html)
layerlint_embed_text(${page} layerlint::explore::kPageStyle explore/page/page.css)
layerlint_embed_text(${page} layerlint::explore::kPageScript ${scripts})

add_executable(layerlint main.cpp)
add_executable(layerlint::layerlint ALIAS layerlint)
target_link_libraries(layerlint PRIVATE layerlint_core)
# The generator expression keeps a multi-config generator from adding a folder.
set_target_properties(layerlint PROPERTIES RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/bin>)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  target_link_options(layerlint PRIVATE -Wl,--gc-sections -Wl,--as-needed)
  if(NOT LAYERLINT_SANITIZE)
    # Relocating Clang's tables would cost milliseconds at every start.
    target_link_options(layerlint PRIVATE -no-pie)
    # So would loading the C++ library. Some distributions package its archive apart.
    include(CheckLinkerFlag)
    check_linker_flag(CXX -static-libstdc++ LAYERLINT_HAS_STATIC_LIBSTDCXX)
    if(LAYERLINT_HAS_STATIC_LIBSTDCXX)
      target_link_options(layerlint PRIVATE -static-libstdc++)
    endif()
  endif()
endif()

# The build folder is laid out like an installation, so the program finds its data the same way.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/layerlint)
foreach(folder rules docs)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/layerlint/${folder}
       SYMBOLIC)
endforeach()
