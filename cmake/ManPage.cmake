# cmake -DPROGRAM=dxilc -DOUTPUT=dxilc.1 -P ManPage.cmake
# Writes the man page from the program's own help, so that the two cannot disagree.

# Semicolons and brackets would split CMake's lists, so they travel as roff's escapes.
function(help_of result)
    execute_process(COMMAND ${PROGRAM} ${ARGN} OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
    string(REPLACE "-" "\\-" text "${text}")
    string(REPLACE "'" "\\(aq" text "${text}")
    string(REPLACE ";" "\\N'59'" text "${text}")
    string(REPLACE "[" "\\(lB" text "${text}")
    string(REPLACE "]" "\\(rB" text "${text}")
    set(${result} "${text}" PARENT_SCOPE)
endfunction()

# Turns lines of "  term   description" into tagged paragraphs.
function(tag_terms result text)
    string(REGEX REPLACE "\n   +" "  " text "${text}")
    string(REGEX REPLACE "\n  ([^ \n]+( [^ \n]+)*)  +" "\n.TP\n.B \\1\n" text "${text}")
    set(${result} "${text}" PARENT_SCOPE)
endfunction()

help_of(version --version)
help_of(overview --help)
string(STRIP "${version}" version)
string(REGEX MATCH "\nCommands:(\n  [^\n]+)+" commands "${overview}")
string(REGEX MATCHALL "\n  [^ ]+" commands "${commands}")

set(described "")
set(options "")
foreach(command IN LISTS commands)
    string(REGEX REPLACE "[\n \\]" "" command "${command}")
    help_of(help ${command} --help)
    string(REGEX MATCHALL "\n  \\\\-[^\n]+(\n   +[^\n]+)?" flags "${help}")
    list(APPEND options ${flags})
    string(REGEX REPLACE "\n\n[A-Z][^\n]*:\n  \\\\-.*" "" help "${help}")
    string(REGEX REPLACE "^Usage: ([^\n]*)\n\n" ".SS \\1\n" help "${help}")
    string(APPEND described "${help}\n")
endforeach()
list(REMOVE_DUPLICATES options)
list(JOIN options "" options)
tag_terms(options "${options}")
string(REGEX REPLACE ".*Exit status:" "" statuses "${overview}")
tag_terms(statuses "${statuses}")

file(WRITE ${OUTPUT} ".TH DXILC 1 \"\" \"${version}\"
.SH NAME
dxilc \\- turn WGSL, SPIR\\-V and DXBC into validated, signed DXIL
.SH SYNOPSIS
.B dxilc
COMMAND INPUT... [FLAG]...
.SH COMMANDS
${described}.SH OPTIONS
.B dxilc COMMAND \\-\\-help
tells which of these a command takes. The file name \\- is standard input or output.${options}
.SH EXIT STATUS${statuses}.SH ENVIRONMENT
.TP
.B NO_COLOR
turns off colour on a terminal
")
