#ifndef SAMPLE_H
#define SAMPLE_H

#include <stddef.h>

/* The number after the name on the first line of the file that starts with it, or -1. */
long long sample_field(const char *path, const char *name);

/* Writes the machine's figures as one JSON object. */
void sample_json(char *out, size_t size);

#endif
