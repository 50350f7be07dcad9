/* The text inside a DMI. */
#ifndef ICON_DESCRIPTION_H
#define ICON_DESCRIPTION_H

#include "base/buffer.h"
#include "icon/icon.h"

/* Other programs also write a "Description". */
bool is_dmi_description(Span text);

/* Fills in the icon's size and each state's facts, and refuses more images than `sheet` holds. */
bool description_parse(Span text, Rect sheet, lk_icon *icon, lk_error *error);

bool check_image_count(int64_t images, lk_error *error);

void description_write(Buffer *out, const lk_icon_info *info, const IconState *states);

#endif
