file(GLOB bench_sources CONFIGURE_DEPENDS *.cpp)
add_executable(layerlint_bench ${bench_sources} ../support/lsp_client.cpp)
target_include_directories(layerlint_bench PRIVATE ..)
target_link_libraries(layerlint_bench PRIVATE layerlint_core)
