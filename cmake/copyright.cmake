# Installs `copyright`: our licence, and those of all that is compiled or bundled into the program.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS LICENSE)
file(READ LICENSE our_licence)
file(READ ${XXHASH_FOLDER}/xxhash.h xxhash_header LIMIT 4096)
string(FIND "${xxhash_header}" "*/" comment_end)
string(SUBSTRING "${xxhash_header}" 0 ${comment_end} xxhash_licence)
string(REGEX REPLACE "(^/|\n )\\* ?" "\n" xxhash_licence "${xxhash_licence}")
string(STRIP "${xxhash_licence}" xxhash_licence)
file(CONFIGURE OUTPUT library_licences.txt @ONLY CONTENT
     "@our_licence@\nLikeness contains code from these projects.\n\n======== xxHash ========\n\n@xxhash_licence@\n")

set(licences library_licences.txt)
if(LIKENESS_PAGE)
  list(APPEND licences page_licences.txt)
  # After the page, which has then installed web/'s packages.
  add_custom_command(
    OUTPUT page_licences.txt
    COMMAND ${PROJECT_SOURCE_DIR}/scripts/node node app/licences.js ${PROJECT_BINARY_DIR}/page_licences.txt
    DEPENDS likeness_cli web/app/licences.js
    COMMENT "Gathering the page's licences"
    VERBATIM)
endif()
list(TRANSFORM licences PREPEND ${PROJECT_BINARY_DIR}/)
add_custom_command(OUTPUT copyright COMMAND ${CMAKE_COMMAND} -E cat ${licences} > copyright DEPENDS ${licences})
add_custom_target(licences ALL DEPENDS ${PROJECT_BINARY_DIR}/copyright)
install(FILES ${PROJECT_BINARY_DIR}/copyright TYPE DOC)
