#include <greet/greet.h>
#include <string.h>

int main(void) { return strcmp(greet(), "hello") != 0; }
