#pragma once
#include <greet/types.h>

greeting greet(void);
