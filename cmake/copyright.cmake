# Makes `copyright`: our licence, and those of all that is compiled or bundled into what this build makes.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS LICENSE)
file(READ LICENSE our_licence)
get_property(credits GLOBAL PROPERTY credits)
file(CONFIGURE OUTPUT library_licences.txt @ONLY CONTENT "@our_licence@\nLikeness contains code from these projects.\n@credits@")

set(licences library_licences.txt)
if(LIKENESS_PROGRAM AND LIKENESS_PAGE)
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
add_custom_command(OUTPUT copyright COMMAND ${CMAKE_COMMAND} -E cat ${licences} > copyright DEPENDS ${licences}
                   VERBATIM)
add_custom_target(licences ALL DEPENDS ${PROJECT_BINARY_DIR}/copyright)
