#ifndef FRAME_H
#define FRAME_H

#include <stddef.h>

enum { FRAME_HEADER = 4, FRAME_LIMIT = 1024 };

/* A message on its way in: a length of four bytes, big-endian, and then that many bytes. Start it at zero. */
struct frame {
  size_t received;
  size_t length;
  char *body; /* Once the frame is whole, this is its text, with a NUL after it. */
};

enum frame_state { FRAME_PARTIAL, FRAME_WHOLE, FRAME_TOO_LARGE };

enum frame_state frame_push(struct frame *frame, unsigned char byte);
void frame_reset(struct frame *frame);

/* Frames a text of at most FRAME_LIMIT bytes, and returns the size of the frame. */
size_t frame_write(const char *text, unsigned char out[FRAME_HEADER + FRAME_LIMIT]);

#endif
