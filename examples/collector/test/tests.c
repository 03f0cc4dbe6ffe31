/* Prints "ok NAME" or "fail NAME: DETAIL" for each test. --self-check damages each frame on its way. */
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "../src/frame.h"
#include "../src/sample.h"

#define CHECK(name, holds) failures += report(name, holds, #holds)

static int report(const char *name, bool holds, const char *claim) {
  printf(holds ? "ok %s\n" : "fail %s: not %s\n", name, claim);
  fflush(stdout);
  return !holds;
}

static enum frame_state push_all(struct frame *frame, const unsigned char *bytes, size_t size) {
  enum frame_state state = FRAME_PARTIAL;
  for (size_t i = 0; i < size && state == FRAME_PARTIAL; i++) state = frame_push(frame, bytes[i]);
  return state;
}

static bool arrives(const char *text, bool damaged) {
  unsigned char wire[FRAME_HEADER + FRAME_LIMIT];
  size_t size = frame_write(text, wire);
  wire[size - 1] ^= damaged;
  struct frame frame = {0};
  bool same = push_all(&frame, wire, size) == FRAME_WHOLE && strcmp(frame.body, text) == 0;
  frame_reset(&frame);
  return same;
}

int main(int argc, char **argv) {
  bool damaged = argc > 1 && strcmp(argv[1], "--self-check") == 0;
  char largest[FRAME_LIMIT + 1] = {0};
  memset(largest, 'x', FRAME_LIMIT);
  int failures = 0;
  CHECK("frame.round-trip", arrives("sample", damaged));
  CHECK("frame.empty", arrives("", damaged));
  CHECK("frame.largest", arrives(largest, damaged));
  CHECK("frame.too-large", push_all(&(struct frame){0}, (unsigned char[]){0, 0, 4, 1}, 4) == FRAME_TOO_LARGE);
  CHECK("sample.whole-name", sample_field("test/meminfo.txt", "Cached:") == 300);
  CHECK("sample.missing", sample_field("test/meminfo.txt", "Dirty:") == -1);
  return failures > 0;
}
