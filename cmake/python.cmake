# What the Python package holds beside its own source. Only `cmake --install --component python` installs it.
set(in_package DESTINATION likeness COMPONENT python EXCLUDE_FROM_ALL)
install(FILES $<TARGET_FILE:likeness> ${in_package} RENAME liblikeness.so)
install(FILES ${PROJECT_BINARY_DIR}/library_licences.txt ${in_package} RENAME LICENCES.txt)
