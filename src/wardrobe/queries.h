/* What can be asked of a wardrobe beyond its public calls, without seeing inside it. Each text is borrowed,
 * and is NULL past the last. */
#ifndef WARDROBE_QUERIES_H
#define WARDROBE_QUERIES_H

#include <likeness/wardrobe.h>

const char *wardrobe_species_id(const lk_wardrobe *wardrobe, size_t index);
/* The files on disk that it was read from. */
const char *wardrobe_file(const lk_wardrobe *wardrobe, size_t index);
/* How many lk_wardrobe_folder gives. */
size_t wardrobe_folder_count(const lk_wardrobe *wardrobe);

#endif
