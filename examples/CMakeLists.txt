# A project of its own, built against an installed Likeness.
cmake_minimum_required(VERSION 3.20)
project(likeness_examples LANGUAGES C)

find_package(likeness REQUIRED)

add_executable(draw draw.c)
target_link_libraries(draw PRIVATE likeness::likeness)
