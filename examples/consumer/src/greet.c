#include <greet/greet.h>

greeting greet(void) { return "hello"; }
