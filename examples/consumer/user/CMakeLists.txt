cmake_minimum_required(VERSION 3.16)
project(user C)

find_package(greet REQUIRED ${WANTED})
add_executable(user main.c)
target_link_libraries(user greet::greet)
