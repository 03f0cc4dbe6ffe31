/* Answers the request "sample" on a Unix socket with the machine's figures. With --once, it prints them. */
#include <errno.h>
#include <poll.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <time.h>
#include <unistd.h>

#include "frame.h"
#include "sample.h"

enum { MAX_CLIENTS = 512, DEADLINE_MS = 1000 };

struct client {
  int socket;
  long long deadline; /* When its first or its unfinished request must be whole. It is 0 between requests. */
  struct frame request;
};

static long long now_ms(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000LL + now.tv_nsec / 1000000;
}

/* Never waits, so a client that does not read its replies is dropped. */
static bool reply(const struct client *client, const char *text) {
  unsigned char frame[FRAME_HEADER + FRAME_LIMIT];
  size_t size = frame_write(text, frame);
  return send(client->socket, frame, size, MSG_DONTWAIT | MSG_NOSIGNAL) == (ssize_t)size;
}

static bool answer(struct client *client) {
  char text[FRAME_LIMIT] = "{\"error\": \"unknown request\"}";
  const char *request = client->request.body;
  if (strncmp(request, "sample", 6) == 0 && strspn(request + 6, " \n") == client->request.length - 6) {
    sample_json(text, sizeof text);
  }
  frame_reset(&client->request);
  client->deadline = 0;
  return reply(client, text);
}

/* Takes one short read, so that no client keeps the others waiting. Returns whether the client may stay. */
static bool receive(struct client *client) {
  unsigned char bytes[256];
  ssize_t count = recv(client->socket, bytes, sizeof bytes, MSG_DONTWAIT);
  for (ssize_t i = 0; i < count; i++) {
    if (client->deadline == 0) client->deadline = now_ms() + DEADLINE_MS;
    enum frame_state state = frame_push(&client->request, bytes[i]);
    if (state == FRAME_TOO_LARGE) {
      reply(client, "{\"error\": \"too large\"}");
      return false;
    }
    if (state == FRAME_WHOLE && !answer(client)) return false;
  }
  return count > 0 || (count < 0 && errno == EAGAIN);
}

/* How long poll may sleep: until the nearest deadline, or with none for as long as it takes. */
static int patience(const struct client *clients, int count) {
  long long nearest = 0;
  for (int i = 0; i < count; i++) {
    if (clients[i].deadline && (!nearest || clients[i].deadline < nearest)) nearest = clients[i].deadline;
  }
  if (!nearest) return -1;
  long long left = nearest - now_ms();
  return left > 0 ? (int)left : 0;
}

static int serve(int listener) {
  struct client clients[MAX_CLIENTS];
  struct pollfd watched[MAX_CLIENTS + 1];
  for (int count = 0;;) {
    for (int i = 0; i < count; i++) watched[i] = (struct pollfd){.fd = clients[i].socket, .events = POLLIN};
    watched[count] = (struct pollfd){.fd = listener, .events = count < MAX_CLIENTS ? POLLIN : 0};
    if (poll(watched, (nfds_t)count + 1, patience(clients, count)) < 0 && errno != EINTR) return 1;
    bool arrival = watched[count].revents != 0;
    for (int i = count - 1; i >= 0; i--) {
      struct client *client = &clients[i];
      bool gone = watched[i].revents && !receive(client);
      if (gone || (client->deadline && client->deadline <= now_ms())) {
        close(client->socket);
        frame_reset(&client->request);
        *client = clients[--count];
      }
    }
    int socket = arrival ? accept(listener, NULL, NULL) : -1;
    if (socket >= 0) clients[count++] = (struct client){.socket = socket, .deadline = now_ms() + DEADLINE_MS};
  }
}

int main(int argc, char **argv) {
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  if (argc != 2 || strlen(argv[1]) >= sizeof address.sun_path) {
    fputs("usage: collector SOCKET | --once\n", stderr);
    return 2;
  }
  if (strcmp(argv[1], "--once") == 0) {
    char text[FRAME_LIMIT];
    sample_json(text, sizeof text);
    return puts(text) < 0;
  }
  strcpy(address.sun_path, argv[1]);
  int listener = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0);
  if (bind(listener, (struct sockaddr *)&address, sizeof address) < 0 || listen(listener, MAX_CLIENTS) < 0) {
    perror(argv[1]);
    return 1;
  }
  return serve(listener);
}
