checks:
  greet.usable:
    gate: consumer
    install: cmake -B "$OUT" && cmake --build "$OUT" && cmake --install "$OUT" --prefix "$PREFIX"
    user: user
    use: cmake -B build -DCMAKE_PREFIX_PATH="$PREFIX" && cmake --build build && build/user
    must-fail:
      - run: cmake -B build -DCMAKE_PREFIX_PATH="$PREFIX" -DWANTED=shout
        message: greet has no component shout
    defects:
      header left out: {patch: no-types-header.patch, reason: greet/types.h}
