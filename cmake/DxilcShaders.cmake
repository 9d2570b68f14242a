# dxilc_compile_shader(TARGET SOURCE [OUTPUT FILE] [ENTRY NAME] [HEADER] [SYMBOL NAME] [OPTIONS_FILE JSON]
#                      [FLAGS FLAG...] [DEPENDS FILE...])
#
# Compiles one entry point whenever TARGET is built and the source, the options or dxilc have changed. The output goes
# in the current build folder, by default as SOURCE's stem, then .ENTRY, then .dxil. With HEADER it is a C array in a .h
# file that TARGET can include. Call this in the folder that defines TARGET. In a cross build, set DXILC_PROGRAM to a
# dxilc that runs on the building machine.
function(dxilc_compile_shader target source)
    cmake_parse_arguments(PARSE_ARGV 2 arg HEADER "OUTPUT;ENTRY;SYMBOL;OPTIONS_FILE" "FLAGS;DEPENDS")
    if(arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "dxilc_compile_shader does not take: ${arg_UNPARSED_ARGUMENTS}")
    endif()

    get_filename_component(source "${source}" ABSOLUTE)
    get_filename_component(name "${source}" NAME_WLE)
    set(flags "")
    if(DEFINED arg_ENTRY)
        string(APPEND name ".${arg_ENTRY}")
        list(APPEND flags --entry "${arg_ENTRY}")
    endif()
    if(DEFINED arg_SYMBOL)
        list(APPEND flags --symbol "${arg_SYMBOL}")
    endif()
    if(DEFINED arg_OPTIONS_FILE)
        get_filename_component(arg_OPTIONS_FILE "${arg_OPTIONS_FILE}" ABSOLUTE)
        list(APPEND flags --options "${arg_OPTIONS_FILE}")
    endif()
    set(extension dxil)
    if(arg_HEADER)
        set(extension h)
        list(APPEND flags --format header)
    endif()
    if(NOT DEFINED arg_OUTPUT)
        set(arg_OUTPUT "${name}.${extension}")
    endif()
    get_filename_component(output "${arg_OUTPUT}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
    get_filename_component(folder "${output}" DIRECTORY)

    set(program dxilc::cli)
    if(DXILC_PROGRAM)
        set(program "${DXILC_PROGRAM}")
    endif()
    add_custom_command(
        OUTPUT "${output}"
        COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
        COMMAND "${program}" compile "${source}" -o "${output}" ${flags} ${arg_FLAGS}
        DEPENDS "${program}" "${source}" ${arg_OPTIONS_FILE} ${arg_DEPENDS}
        WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
        COMMENT "Compiling shader ${name}"
        VERBATIM)
    target_sources(${target} PRIVATE "${output}")
    if(arg_HEADER)
        target_include_directories(${target} PRIVATE "${folder}")
    endif()
endfunction()
