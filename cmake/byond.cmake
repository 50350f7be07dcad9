# The library that a game loads with call_ext.
file(GLOB byond_sources CONFIGURE_DEPENDS src/byond/exports/*.c)
add_library(likeness_byond MODULE ${byond_sources})
target_link_libraries(likeness_byond PRIVATE likeness_static)
# It exports its own calls, and none of the API that it is built on.
target_link_options(likeness_byond PRIVATE LINKER:--exclude-libs,ALL LINKER:--as-needed)
install(TARGETS likeness_byond LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})

if(TARGET hostile_memory_test)
  # Built in, so that its allocations can be failed.
  target_sources(hostile_memory_test PRIVATE ${byond_sources})
  target_link_libraries(hostile_memory_test PRIVATE likeness_server)
endif()
# These load it as a game does.
foreach(program byond_iconforge_test byond_icons_test byond_native_test bench_drop_in)
  if(TARGET ${program})
    add_dependencies(${program} likeness_byond)
    target_link_libraries(${program} PRIVATE ${CMAKE_DL_LIBS})
    target_compile_definitions(${program} PRIVATE BYOND_LIBRARY_PATH="$<TARGET_FILE:likeness_byond>")
  endif()
endforeach()
