# The library that a game loads with call_ext. It takes only what it calls from these folders, so it holds no
# wardrobe and no DM runtime.
add_library(likeness_drawing STATIC $<TARGET_OBJECTS:art_objects> $<TARGET_OBJECTS:drawing_objects>)
target_link_libraries(likeness_drawing PUBLIC likeness_internals)

add_folders(export_objects byond/exports)
add_library(likeness_byond MODULE $<TARGET_OBJECTS:export_objects>)
target_link_libraries(likeness_byond PRIVATE likeness_drawing)
# It exports its own calls, and none of the API that it is built on.
target_link_options(likeness_byond PRIVATE LINKER:--exclude-libs,ALL LINKER:--as-needed)
if(WIN32)
  set_target_properties(likeness_byond PROPERTIES PREFIX "")
endif()

if(LIKENESS_BUNDLED)
  if(CMAKE_SIZEOF_VOID_P EQUAL 8)
    set_target_properties(likeness_byond PROPERTIES OUTPUT_NAME likeness_byond64)
  endif()
  # The program that CI loads it with.
  add_executable(host EXCLUDE_FROM_ALL tests/game_library/host.c)
  target_link_libraries(host PRIVATE likeness_drawing ${CMAKE_DL_LIBS})
endif()
