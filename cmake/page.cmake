# Bundles web/app and embeds it as builtin/page/NAME, in the program alone.
option(LIKENESS_PAGE "Build the character setup page into the program, which takes Node" ON)
if(NOT LIKENESS_PAGE)
  return()
endif()

set(page_folder ${PROJECT_BINARY_DIR}/page)
file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS web/app/src/* web/preview/src/*)
add_custom_command(
  OUTPUT embedded_with_page.c
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${page_folder}
  COMMAND ${PROJECT_SOURCE_DIR}/scripts/node node app/build.js ${page_folder}
  COMMAND embed ${PROJECT_SOURCE_DIR}/wardrobe ${PROJECT_SOURCE_DIR}/wardrobe/art embedded_with_page.c ${page_folder}
  DEPENDS embed ${wardrobe_files} ${page_sources} web/app/build.js web/package-lock.json
  COMMENT "Bundling the page"
  VERBATIM)

# The linker takes the program's own table of files, and so leaves the static library's.
target_sources(likeness_cli PRIVATE ${PROJECT_BINARY_DIR}/embedded_with_page.c)
