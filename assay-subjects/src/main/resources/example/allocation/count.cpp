// Counts the allocations of one call, for the allocation gate. The argument is the length of the key.
#include <cstdio>
#include <cstdlib>
#include <string>

static long objects, bytes;

void* operator new(std::size_t size) {
  objects++;
  bytes += size;
  return std::malloc(size);
}

void operator delete(void* memory) noexcept { std::free(memory); }

int main(int, char** arguments) {
  const char* inject = std::getenv("ASSAY_INJECT");
  const long planted = inject ? std::atol(inject) : 0;
  const int calls = 100;
  for (int call = 0; call < calls; call++) {
    std::string key(std::atoi(arguments[1]), 'k');
    for (long i = 0; i < planted; i++) operator delete(operator new(1));
  }
  std::printf("{\"objects\": %f, \"bytes\": %f}\n", 1.0 * objects / calls, 1.0 * bytes / calls);
}
