# A user's project. It takes dxilc from DXILC_URL if that is set, and otherwise from an installed package.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES C)

if(DXILC_URL)
    include(FetchContent)
    FetchContent_Declare(dxilc GIT_REPOSITORY ${DXILC_URL} GIT_TAG main)
    FetchContent_MakeAvailable(dxilc)
else()
    find_package(dxilc 0.1 REQUIRED)
endif()

foreach(kind static shared)
    add_executable(with_${kind} compile.c)
    target_link_libraries(with_${kind} PRIVATE dxilc::${kind})
endforeach()

file(CONFIGURE OUTPUT embed.c CONTENT "#include <stdio.h>
#include \"shader.main.h\"
int main(void) { return fwrite(shader_main, sizeof shader_main, 1, stdout) != 1; }
")
add_executable(embed ${PROJECT_BINARY_DIR}/embed.c)
dxilc_compile_shader(embed shader.wgsl ENTRY main HEADER)

add_custom_target(shaders ALL)
dxilc_compile_shader(shaders shader.wgsl OUTPUT shaders/with_options.dxil OPTIONS_FILE options.json FLAGS --sm 6.2)
