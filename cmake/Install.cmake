# What `cmake --install` and CPack deliver. Every path in it is relative, so an installed tree can be moved.

include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/dxilc)

install(TARGETS dxilc_static dxilc_shared EXPORT dxilc)
install(FILES ${public_headers} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/dxilc)
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(DIRECTORY examples TYPE DOC)
if(TARGET dxilconv)
    install(TARGETS dxilconv)
endif()
if(DXILC_CLI)
    install(TARGETS dxilc EXPORT dxilc)
endif()
if(DXILC_CLI AND NOT WIN32 AND NOT CMAKE_CROSSCOMPILING)
    add_custom_command(
        OUTPUT dxilc.1
        COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:dxilc> -DOUTPUT=dxilc.1 -P ${PROJECT_SOURCE_DIR}/cmake/ManPage.cmake
        DEPENDS dxilc cmake/ManPage.cmake
        VERBATIM)
    add_custom_target(dxilc_man_page ALL DEPENDS dxilc.1)
    install(FILES ${PROJECT_BINARY_DIR}/dxilc.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

install(EXPORT dxilc NAMESPACE dxilc:: FILE dxilcTargets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(dxilcConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/dxilcConfig.cmake cmake/DxilcShaders.cmake ${PROJECT_BINARY_DIR}/dxilcConfigVersion.cmake
        DESTINATION ${package_folder})

cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
           OUTPUT_VARIABLE prefix_from_pkgconfig)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX}
           OUTPUT_VARIABLE includes_from_prefix)
configure_file(cmake/dxilc.pc.in dxilc.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/dxilc.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
        list(APPEND CPACK_GENERATOR DEB)
    endif()
    set(CPACK_PACKAGE_CONTACT "The dxilc project")
    set(CPACK_PACKAGE_DESCRIPTION "A small shader compiler for Direct3D 12, as a C library and a command line.")
    set(CPACK_STRIP_FILES ON)
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
    include(CPack)
endif()
