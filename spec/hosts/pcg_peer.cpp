// For each SEED STREAM JUMP in hex, prints pcg-cpp's next two outputs and its distance from the
// start.
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <pcg_random.hpp>

int main(int argc, char **argv) {
  auto word = [argv](int i) { return std::strtoull(argv[i], nullptr, 16); };
  for (int i = 1; i + 2 < argc; i += 3) {
    pcg32 start(word(i), word(i + 1)), rng = start;
    rng.advance(word(i + 2));
    uint32_t first = rng(), second = rng();
    std::printf("%" PRIu32 " %" PRIu32 " 0x%016" PRIx64 "\n", first, second, rng - start);
  }
}
