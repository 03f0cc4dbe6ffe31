#pragma once
typedef const char *greeting;
