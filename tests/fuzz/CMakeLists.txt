# The fuzzer. `run` configures a build for it, in which the whole library is instrumented.
add_executable(dxilc_fuzz target.c mutate.c mutate_module.c mutate_text.c mutate_words.c)
target_link_libraries(dxilc_fuzz PRIVATE dxilc_internal)
target_link_options(dxilc_fuzz PRIVATE -fsanitize=fuzzer)
set_target_properties(dxilc_fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
