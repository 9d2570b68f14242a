# What find_package(dxilc) reads.
include("${CMAKE_CURRENT_LIST_DIR}/dxilcTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/DxilcShaders.cmake")
