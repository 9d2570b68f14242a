# cmake -DLIBRARY=libdxilc.a -DNM=nm -DOBJCOPY=objcopy -DRANLIB=ranlib -P PrefixSymbols.cmake
# Renames the library's internal names so that they too start with dxilc_.

# The compiler's intermediate code would keep the old names.
execute_process(COMMAND ${OBJCOPY} --wildcard --remove-section=.gnu.lto_* ${LIBRARY} COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${NM} --extern-only --defined-only ${LIBRARY} OUTPUT_VARIABLE listing COMMAND_ERROR_IS_FATAL ANY)

string(REGEX MATCHALL " [A-Z] [A-Za-z_][A-Za-z0-9_]*\n" symbols "${listing}")
list(FILTER symbols EXCLUDE REGEX " _?dxilc_")
list(REMOVE_DUPLICATES symbols)
list(TRANSFORM symbols REPLACE " [A-Z] (.*)\n" "\\1 dxilc_internal_\\1\n")
file(WRITE ${LIBRARY}.names ${symbols})
execute_process(COMMAND ${OBJCOPY} --redefine-syms=${LIBRARY}.names ${LIBRARY} COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${RANLIB} ${LIBRARY} COMMAND_ERROR_IS_FATAL ANY)
