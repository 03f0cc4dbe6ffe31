#include "sample.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The kernel writes "kB", and means 1,024 bytes. */
enum { KB = 1024 };

long long sample_field(const char *path, const char *name) {
  FILE *file = fopen(path, "r");
  if (!file) return -1;
  long long value = -1;
  char *line = NULL;
  size_t capacity = 0;
  while (value < 0 && getline(&line, &capacity, file) > 0) {
    if (strncmp(line, name, strlen(name)) == 0) value = strtoll(line + strlen(name), NULL, 10);
  }
  free(line);
  fclose(file);
  return value;
}

void sample_json(char *out, size_t size) {
  snprintf(out, size, "{\"memory_bytes\": %lld, \"boot_time\": %lld, \"forks\": %lld, \"context_switches\": %lld}",
           sample_field("/proc/meminfo", "MemTotal:") * KB, sample_field("/proc/stat", "btime "),
           sample_field("/proc/stat", "processes "), sample_field("/proc/stat", "ctxt "));
}
