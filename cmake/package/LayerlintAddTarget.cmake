# layerlint_add_target(NAME [RULES file] [ROOT dir] [ALL] [WARNINGS_ONLY] [TEST] [DOXYGEN dir|off]
#                      [BASELINE file] [DEPENDS target...] [OPTIONS argument...])
# See docs/cmake.md.
include_guard(GLOBAL)
cmake_policy(VERSION 3.21...3.25)
include("${CMAKE_CURRENT_LIST_DIR}/LayerlintDescribe.cmake")

function(layerlint_add_target name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "ALL;WARNINGS_ONLY;TEST" "RULES;ROOT;BASELINE"
                        "DOXYGEN;DEPENDS;OPTIONS")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    list(JOIN arg_UNPARSED_ARGUMENTS " " words)
    message(FATAL_ERROR "layerlint_add_target: unknown arguments '${words}'. It takes a name, and "
      "then RULES, ROOT, ALL, WARNINGS_ONLY, TEST, DOXYGEN, BASELINE, DEPENDS or OPTIONS.")
  endif()
  list(REMOVE_ITEM arg_KEYWORDS_MISSING_VALUES DEPENDS OPTIONS)
  if(arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "layerlint_add_target: give ${arg_KEYWORDS_MISSING_VALUES} a value.")
  endif()
  if(NOT CMAKE_GENERATOR MATCHES "Ninja|Makefiles")
    message(WARNING "layerlint_add_target: the generator '${CMAKE_GENERATOR}' writes no compile "
      "commands, so building '${name}' will fail. Check in a build that uses Ninja or Makefiles.")
  endif()

  if(NOT DEFINED arg_RULES)
    set(arg_RULES layerlint.yaml)
  endif()
  set(inputs -p "${CMAKE_BINARY_DIR}")
  foreach(keyword RULES ROOT BASELINE DOXYGEN)
    string(TOLOWER "--${keyword}" flag)
    foreach(value IN LISTS arg_${keyword})
      if(keyword STREQUAL "DOXYGEN" AND value MATCHES "^(off|OFF|run|RUN)$")
        string(TOLOWER "${value}" value)
      else()
        cmake_path(ABSOLUTE_PATH value NORMALIZE)
      endif()
      list(APPEND inputs "${flag}" "${value}")
    endforeach()
  endforeach()
  # Compilers and targets may still be added, so the rest is filled in when configuring ends.
  set(late_inputs "$<TARGET_PROPERTY:${name},LAYERLINT_BUILD_ARGUMENTS>")

  set(check layerlint::layerlint check ${inputs} "${late_inputs}" --absolute-paths ${arg_OPTIONS})
  if(arg_WARNINGS_ONLY)
    list(APPEND check --warnings-only)
  endif()
  set(all "")
  if(arg_ALL)
    set(all ALL)
  endif()
  _layerlint_add_runner(${name} "${all}" "${check}" "Checking layers" "${CMAKE_CURRENT_BINARY_DIR}"
                        "${arg_DEPENDS}")

  set(record layerlint::layerlint baseline ${inputs} "${late_inputs}" ${arg_OPTIONS})
  set_property(TARGET ${name} PROPERTY LAYERLINT_RECORD "${record}")
  set_property(TARGET ${name} PROPERTY LAYERLINT_DEPENDS "${arg_DEPENDS}")
  if(DEFINED arg_BASELINE)
    _layerlint_add_baseline_targets(${name} FALSE)
  else()
    # The settings may name a baseline. These come last, so that the project keeps its own names.
    cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY \"\${CMAKE_SOURCE_DIR}\"
                                             CALL _layerlint_add_baseline_targets ${name} TRUE)")
  endif()
  if(arg_TEST)
    _layerlint_add_test(${name} "${check}" "${arg_DEPENDS}")
  endif()
  _layerlint_describe_build_later(${name})
endfunction()

function(_layerlint_add_runner name all command comment folder dependencies)
  add_custom_target(${name} ${all} COMMAND ${command} COMMENT "${comment}"
                    WORKING_DIRECTORY "${folder}" VERBATIM COMMAND_EXPAND_LISTS USES_TERMINAL)
  if(NOT dependencies STREQUAL "")
    add_dependencies(${name} ${dependencies})
  endif()
endfunction()

function(_layerlint_add_baseline_targets name optional)
  get_target_property(record ${name} LAYERLINT_RECORD)
  get_property(dependencies TARGET ${name} PROPERTY LAYERLINT_DEPENDS)
  get_target_property(folder ${name} BINARY_DIR)
  if(NOT (optional AND TARGET ${name}-baseline))
    _layerlint_add_runner(${name}-baseline "" "${record}" "Recording the baseline" "${folder}"
                          "${dependencies}")
  endif()
  if(NOT (optional AND TARGET ${name}-prune))
    _layerlint_add_runner(${name}-prune "" "${record};--prune" "Pruning the baseline" "${folder}"
                          "${dependencies}")
  endif()
endfunction()

function(_layerlint_add_test name check dependencies)
  get_target_property(installed layerlint::layerlint IMPORTED)
  if(installed AND dependencies STREQUAL "")
    add_test(NAME ${name} COMMAND ${check} COMMAND_EXPAND_LISTS)
  else()
    # Something has to be built first, and two builds must not run at once.
    add_test(NAME ${name} COMMAND "${CMAKE_COMMAND}" --build "${CMAKE_BINARY_DIR}" --target ${name}
                                  "$<$<BOOL:$<CONFIG>>:--config;$<CONFIG>>" COMMAND_EXPAND_LISTS)
    set_tests_properties(${name} PROPERTIES RUN_SERIAL ON)
  endif()
  # CTest finds a test only if testing is on in every folder from the top down to it.
  set(folder "${CMAKE_CURRENT_SOURCE_DIR}")
  while(NOT folder STREQUAL "")
    cmake_language(DEFER DIRECTORY "${folder}" CALL _layerlint_enable_testing)
    get_property(folder DIRECTORY "${folder}" PROPERTY PARENT_DIRECTORY)
    string(APPEND folder "")
  endwhile()
endfunction()

# A macro, since enable_testing sets a variable of the folder.
macro(_layerlint_enable_testing)
  if(CMAKE_TESTING_ENABLED OR NOT TARGET test)
    enable_testing()
  elseif(CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR)
    message(WARNING "layerlint_add_target: CTest will not run the check, since testing cannot be "
      "enabled in a project that has a target called 'test'. Leave out TEST, and use add_dependencies "
      "to make that target build the check.")
  endif()
endmacro()
