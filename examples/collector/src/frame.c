#include "frame.h"

#include <stdlib.h>
#include <string.h>

enum frame_state frame_push(struct frame *frame, unsigned char byte) {
  if (frame->received < FRAME_HEADER) {
    frame->length = frame->length << 8 | byte;
  } else {
    frame->body[frame->received - FRAME_HEADER] = (char)byte;
  }
  frame->received++;
  if (frame->received == FRAME_HEADER) {
    if (frame->length > FRAME_LIMIT) return FRAME_TOO_LARGE;
    frame->body = malloc(frame->length + 1);
    if (!frame->body) abort();
  }
  if (frame->received < FRAME_HEADER + frame->length) return FRAME_PARTIAL;
  frame->body[frame->length] = '\0';
  return FRAME_WHOLE;
}

void frame_reset(struct frame *frame) {
  free(frame->body);
  *frame = (struct frame){0};
}

size_t frame_write(const char *text, unsigned char out[FRAME_HEADER + FRAME_LIMIT]) {
  size_t length = strlen(text);
  for (int i = 0; i < FRAME_HEADER; i++) out[i] = (unsigned char)(length >> 8 * (FRAME_HEADER - 1 - i));
  memcpy(out + FRAME_HEADER, text, length);
  return FRAME_HEADER + length;
}
