# Bundles web/app and docs/openapi.json as `built_in_page`, which the command line gives to its server.
option(LIKENESS_PAGE "Build the character setup page into the program, which takes Node" ON)

set(page_folder ${PROJECT_BINARY_DIR}/page)
if(LIKENESS_PAGE)
  file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS web/app/src/* web/preview/src/*)
  set(fill_page_folder ${PROJECT_SOURCE_DIR}/scripts/node node app/build.js)
else()
  set(fill_page_folder ${CMAKE_COMMAND} -E make_directory)
endif()
add_custom_command(
  OUTPUT built_in_page.c
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${page_folder}
  COMMAND ${fill_page_folder} ${page_folder}
  COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_SOURCE_DIR}/docs/openapi.json ${page_folder}
  COMMAND ${LIKENESS_EMBED} page ${page_folder} built_in_page.c
  DEPENDS ${LIKENESS_EMBED} ${page_sources} web/app/build.js web/package-lock.json docs/openapi.json
  COMMENT "Bundling the page"
  VERBATIM)
