// What the C library declares only under _GNU_SOURCE, which Swift does not set.
#pragma once

#include <stddef.h>

void *memmem(const void *text, size_t text_size, const void *part, size_t part_size);
