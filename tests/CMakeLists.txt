# docs/testing.md says where each kind of test goes.

find_package(Threads REQUIRED)
find_path(DXILC_CMOCKA_HEADERS cmocka.h REQUIRED)
find_library(DXILC_CMOCKA_LIBRARY cmocka REQUIRED)
find_program(DXILC_PYTEST NAMES pytest-3 pytest REQUIRED)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

file(GLOB unit_tests CONFIGURE_DEPENDS unit/*_test.c)
foreach(source IN LISTS unit_tests)
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source})
    target_include_directories(${name} SYSTEM PRIVATE ${DXILC_CMOCKA_HEADERS})
    target_link_libraries(${name} PRIVATE dxilc_internal ${DXILC_CMOCKA_LIBRARY} Threads::Threads)
    add_test(NAME ${name} COMMAND ${name})
endforeach()

enable_language(CXX)
add_executable(cplusplus_test unit/cplusplus_test.cpp)
set_target_properties(cplusplus_test PROPERTIES CXX_STANDARD 11 CXX_EXTENSIONS OFF)
target_include_directories(cplusplus_test SYSTEM PRIVATE ${DXILC_CMOCKA_HEADERS})
target_link_libraries(cplusplus_test PRIVATE dxilc::shared ${DXILC_CMOCKA_LIBRARY})
add_test(NAME cplusplus_test COMMAND cplusplus_test)

file(GLOB programs CONFIGURE_DEPENDS programs/*.c)
foreach(source IN LISTS programs)
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE dxilc_internal Threads::Threads)
endforeach()

add_executable(expression ${PROJECT_SOURCE_DIR}/examples/expression.c)
target_link_libraries(expression PRIVATE dxilc_internal)

if(TARGET dxilconv)
    add_executable(dxilconv_test dxilconv/dxilconv_test.c)
    target_link_libraries(dxilconv_test PRIVATE dxilc_internal ole32 uuid)
    add_test(NAME dxilconv_test COMMAND dxilconv_test $<TARGET_FILE:dxilconv>)
endif()

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    add_subdirectory(../bench ${PROJECT_BINARY_DIR}/bench)
endif()

add_test(NAME shaders COMMAND ${DXILC_PYTEST} ${CMAKE_CURRENT_SOURCE_DIR}/shaders_test.py)
add_test(NAME cli COMMAND ${DXILC_PYTEST} ${CMAKE_CURRENT_SOURCE_DIR}/cli)
set_tests_properties(shaders cli PROPERTIES ENVIRONMENT DXILC_BUILD=${PROJECT_BINARY_DIR})
