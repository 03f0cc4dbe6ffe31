cmake_minimum_required(VERSION 3.16)
project(greet C)

add_library(greet src/greet.c)
target_include_directories(greet PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)

install(TARGETS greet EXPORT greet)
install(EXPORT greet NAMESPACE greet:: DESTINATION lib/cmake/greet FILE greet-targets.cmake)
install(FILES greet-config.cmake DESTINATION lib/cmake/greet)
install(FILES include/greet/greet.h DESTINATION include/greet)
install(FILES include/greet/types.h DESTINATION include/greet)
