# The library's sources are compiled once, and become dxilc::static, dxilc::shared and, on Windows, dxilconv.dll.

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c)
file(GLOB public_headers CONFIGURE_DEPENDS include/dxilc/*.h)
list(FILTER sources EXCLUDE REGEX "/src/(cli|dxilconv)/[^/]*$")
set(left_out "")
foreach(language WGSL SPIRV DXBC)
    if(NOT DXILC_${language})
        string(TOLOWER ${language} folder)
        list(FILTER sources EXCLUDE REGEX "/src/(${folder}/|api/${folder}_)[^/]*$")
        list(FILTER public_headers EXCLUDE REGEX "/${folder}\\.h$")
        list(APPEND left_out DXILC_WITHOUT_${language})
    endif()
endforeach()
if(NOT DXILC_WGSL AND NOT DXILC_SPIRV)
    list(FILTER sources EXCLUDE REGEX "/src/lower/[^/]*$")
endif()

set(maths_library $<$<NOT:$<PLATFORM_ID:Windows>>:m>)
add_library(dxilc_objects OBJECT ${sources})
target_include_directories(dxilc_objects PUBLIC include src)
target_compile_definitions(dxilc_objects PRIVATE ${left_out})
target_link_libraries(dxilc_objects PUBLIC ${maths_library})
dxilc_balance_size_and_speed(dxilc_objects)

if(DXILC_SPIRV)
    find_path(DXILC_SPIRV_HEADERS spirv/unified1/spirv.h HINTS ENV VULKAN_SDK PATH_SUFFIXES include Include)
    if(NOT DXILC_SPIRV_HEADERS)
        message(FATAL_ERROR "The SPIR-V front end needs SPIRV-Headers (Debian's spirv-headers). Install them, "
                            "set DXILC_SPIRV_HEADERS to their include folder, or set DXILC_SPIRV=OFF.")
    endif()
    target_include_directories(dxilc_objects SYSTEM PUBLIC ${DXILC_SPIRV_HEADERS})
endif()

# ---- Shared ----

add_library(dxilc_shared SHARED $<TARGET_OBJECTS:dxilc_objects>)
set_target_properties(dxilc_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
                                              PDB_NAME dxilc_shared)
dxilc_optimise_at_link(dxilc_objects dxilc_shared)
if(WIN32)
    set(exports "EXPORTS\n")
    foreach(header IN LISTS public_headers)
        file(READ ${header} text)
        string(REGEX MATCHALL "\nDXILC_API [^(]*" declarations "${text}")
        list(TRANSFORM declarations REPLACE ".*[ *\n]" "")
        list(JOIN declarations "\n" names)
        string(APPEND exports "${names}\n")
        if(MINGW) # whose link-time optimiser drops a function that only the list of exports names
            list(TRANSFORM declarations PREPEND "LINKER:--undefined=")
            target_link_options(dxilc_shared PRIVATE ${declarations})
        endif()
    endforeach()
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${public_headers})
    file(CONFIGURE OUTPUT dxilc.def CONTENT "${exports}")
    target_sources(dxilc_shared PRIVATE ${PROJECT_BINARY_DIR}/dxilc.def)
    set_target_properties(dxilc_shared PROPERTIES PREFIX "")
endif()

# ---- Static ----

# No internal name may clash with a host's. Where it can be done, the objects are linked into one, in which all but the
# dxilc_ names become local. MinGW's linker damages the unwind tables in such a link, so there the names get a prefix.
if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
    # The small model needs none of the pointers to tables that the linker merges by name, with a host's too.
    target_compile_options(dxilc_objects PRIVATE -ffat-lto-objects $<$<EQUAL:${CMAKE_SIZEOF_VOID_P},8>:-mcmodel=small>)
    add_library(dxilc_static STATIC $<TARGET_OBJECTS:dxilc_objects>)
    add_custom_command(
        TARGET dxilc_static POST_BUILD
        COMMAND ${CMAKE_COMMAND} -DLIBRARY=$<TARGET_FILE:dxilc_static> -DNM=${CMAKE_NM} -DOBJCOPY=${CMAKE_OBJCOPY}
                -DRANLIB=${CMAKE_RANLIB} -P ${PROJECT_SOURCE_DIR}/cmake/PrefixSymbols.cmake
        VERBATIM)
elseif(CMAKE_OBJCOPY AND NOT WIN32 AND NOT APPLE AND NOT DXILC_SANITIZE)
    add_executable(dxilc_merged $<TARGET_OBJECTS:dxilc_objects>)
    set_target_properties(dxilc_merged PROPERTIES SUFFIX .o POSITION_INDEPENDENT_CODE OFF)
    target_link_options(dxilc_merged PRIVATE -r -nostdlib -fPIC $<$<C_COMPILER_ID:GNU>:-flinker-output=nolto-rel>)
    dxilc_optimise_at_link(dxilc_merged)

    set(public_object ${PROJECT_BINARY_DIR}/dxilc_public_$<CONFIG>.o)
    add_custom_command(
        OUTPUT ${public_object}
        COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=dxilc_* $<TARGET_FILE:dxilc_merged> ${public_object}
        DEPENDS dxilc_merged
        VERBATIM)
    add_library(dxilc_static STATIC ${public_object})
    set_target_properties(dxilc_static PROPERTIES LINKER_LANGUAGE C)
else()
    add_library(dxilc_static STATIC $<TARGET_OBJECTS:dxilc_objects>)
endif()

# dxilc_internal keeps every name, for unit tests and fuzzers, and spares each its own optimising link.
if(TARGET dxilc_merged AND use_lto)
    add_library(dxilc_internal INTERFACE)
    add_dependencies(dxilc_internal dxilc_merged)
    target_link_libraries(dxilc_internal INTERFACE $<TARGET_FILE:dxilc_merged> dxilc_objects)
else()
    add_library(dxilc_internal STATIC EXCLUDE_FROM_ALL)
    target_link_libraries(dxilc_internal PUBLIC dxilc_objects)
    target_link_options(dxilc_internal INTERFACE $<$<C_COMPILER_ID:GNU>:-fno-lto>)
endif()

foreach(kind static shared)
    add_library(dxilc::${kind} ALIAS dxilc_${kind})
    set_target_properties(dxilc_${kind} PROPERTIES OUTPUT_NAME dxilc EXPORT_NAME ${kind})
    target_include_directories(dxilc_${kind} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                       $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    target_link_libraries(dxilc_${kind} PRIVATE ${maths_library})
endforeach()
if(MSVC) # the DLL's import library is dxilc.lib
    set_target_properties(dxilc_static PROPERTIES OUTPUT_NAME dxilc_static)
endif()

# ---- Microsoft's converter interface ----

if(WIN32 AND DXILC_DXBC)
    add_library(dxilconv SHARED src/dxilconv/dxilconv.c src/dxilconv/dxilconv.def)
    set_target_properties(dxilconv PROPERTIES PREFIX "")
    target_link_libraries(dxilconv PRIVATE dxilc_static ole32 uuid)
endif()
