CFLAGS = -std=c11 -D_POSIX_C_SOURCE=200809L -O2 -g -Wall -Wextra
LIBRARY = src/frame.c src/sample.c src/frame.h src/sample.h

all: target/collector target/tests target/tests-sanitized

target/collector: src/collector.c
target/tests target/tests-sanitized: test/tests.c
target/tests-sanitized: CFLAGS += -fsanitize=address,undefined -fno-sanitize-recover=all

target/collector target/tests target/tests-sanitized: $(LIBRARY)
	mkdir -p target
	$(CC) $(CFLAGS) -o $@ $(filter %.c,$^)
