# The DM, and the pages, that are built into the library, as tables of DmText.
function(embed_dm table header label)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  set(rows "")
  foreach(source ${ARGN})
    get_filename_component(name ${source} NAME)
    file(SIZE ${source} size)
    file(READ ${source} bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    string(APPEND rows "{\"${label} ${name}\", {(const char[]){${bytes}0}, ${size}}},\n")
  endforeach()
  file(CONFIGURE OUTPUT ${table}.c CONTENT "#include \"${header}\"\nconst DmText ${table}[] = {\n${rows}{0}};\n")
  target_sources(other_objects PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${table}.c)
endfunction()

file(GLOB builtin_sources CONFIGURE_DEPENDS src/builtins/*/*.dm)
# They are read in the order of their names, whichever folder each is in. That decides the order of an object's vars.
list(TRANSFORM builtin_sources REPLACE "^(.*/)([^/]*)$" "\\2|\\1\\2")
list(SORT builtin_sources)
list(TRANSFORM builtin_sources REPLACE "^[^|]*[|]" "")
embed_dm(builtin_sources builtins/builtins.h "built-in" ${builtin_sources})

set(adapters ${PROJECT_SOURCE_DIR}/adapters)
# A family's start.dm comes first, so that its other files can override what that one declares.
file(GLOB family_sources CONFIGURE_DEPENDS adapters/*/start.dm)
file(GLOB job_sources CONFIGURE_DEPENDS adapters/*/*.dm)
list(APPEND family_sources ${job_sources})
list(REMOVE_DUPLICATES family_sources)
embed_dm(adapter_sources game/adapter.h "adapter"
         ${adapters}/defines.dm ${adapters}/adapter.dm ${adapters}/wearer.dm ${adapters}/spawn.dm ${adapters}/sprites.dm
         ${adapters}/accessories.dm ${family_sources} ${adapters}/checkout.dm)

embed_dm(gallery_page game/report_page.h "page" ${PROJECT_SOURCE_DIR}/src/game/gallery.html)
embed_dm(report_style game/report_page.h "page" ${PROJECT_SOURCE_DIR}/src/game/report.css)
embed_dm(diff_page diff/report.h "page" ${PROJECT_SOURCE_DIR}/src/diff/diff.html)
