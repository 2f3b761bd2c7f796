file(GLOB bench_sources CONFIGURE_DEPENDS *.cpp)
add_executable(layerlint_bench ${bench_sources} ../support/lsp_client.cpp)
layerlint_compile_by_folder(layerlint_bench ${bench_sources})
# It spends its time waiting for the programs that it measures.
target_compile_options(layerlint_bench PRIVATE -O0)
target_include_directories(layerlint_bench PRIVATE ..)
target_link_libraries(layerlint_bench PRIVATE layerlint_core)
target_compile_definitions(layerlint_bench PRIVATE
  LAYERLINT_PAGE_BENCH="${PROJECT_SOURCE_DIR}/tests/explore/page_bench.js")
