# The compiler's settings, for every target of this project.

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# Constants must fold to the same bits on every host, so float operations are neither fused nor widened.
if(MSVC)
    add_compile_options(/utf-8 /fp:precise $<$<BOOL:${DXILC_WERROR}>:/WX>)
    add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
else()
    add_compile_options(-fno-fast-math -ffp-contract=off -fno-math-errno $<$<CONFIG:Release>:-O2>)
    add_compile_options(-Wall -Wextra -Wpedantic -Wshadow $<$<BOOL:${DXILC_WERROR}>:-Werror>)
    if(CMAKE_SIZEOF_VOID_P EQUAL 4 AND CMAKE_SYSTEM_PROCESSOR MATCHES "86|AMD64")
        add_compile_options(-msse2 -mfpmath=sse)
    endif()
endif()

if(DXILC_SANITIZE)
    add_compile_options(-fsanitize=${DXILC_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -O1 -g1)
    add_link_options(-fsanitize=${DXILC_SANITIZE})
    add_compile_definitions(DXILC_SEPARATE_BLOCKS) # so that an overrun inside an arena shows
endif()

set(use_lto OFF)
if(DXILC_LTO AND NOT DXILC_SANITIZE AND (CMAKE_BUILD_TYPE STREQUAL "Release" OR CMAKE_CONFIGURATION_TYPES))
    include(CheckIPOSupported)
    check_ipo_supported(RESULT use_lto LANGUAGES C)
endif()

function(dxilc_optimise_at_link)
    set_target_properties(${ARGN} PROPERTIES INTERPROCEDURAL_OPTIMIZATION_RELEASE ${use_lto})
endfunction()

# Hosts ship the library, so most of it is built for size. These folders hold the loops that every compile spends its
# time in, apart from the files that only some shaders need. Nothing unwinds through the library, and a build with -g
# still gives debuggers their tables.
function(dxilc_balance_size_and_speed target)
    if(MSVC)
        return()
    endif()
    get_target_property(rarely_hot ${target} SOURCES)
    list(FILTER rarely_hot EXCLUDE REGEX "/src/(base|bitcode|container|ir|opt)/[^/]*$|/src/wgsl/lexer.c$")
    file(GLOB for_some_shaders src/base/elementary.c src/opt/plan_*.c src/opt/counters.c src/opt/constant_tables.c
         src/opt/precise.c src/ir/debug_info.c src/ir/fold_float.c src/bitcode/read_attributes.c)
    set_source_files_properties(${rarely_hot} ${for_some_shaders} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-Os>)
    if(CMAKE_C_COMPILER_ID STREQUAL GNU)
        target_compile_options(${target} PRIVATE "$<$<CONFIG:Release>:-fno-align-functions;-fno-align-jumps>")
    endif()
    if(NOT WIN32)
        target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-fno-asynchronous-unwind-tables>)
    endif()
endfunction()
