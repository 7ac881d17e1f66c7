# Builds Lua with keyroll for each target, and checks that all agree.

NEEDS_cross := g++ clang dpkg-dev qemu-user wine wine64 gcc-mingw-w64-x86-64-win32 \
  gcc-aarch64-linux-gnu libc6-dev-arm64-cross gcc-s390x-linux-gnu libc6-dev-s390x-cross \
  gcc-i686-linux-gnu libc6-dev-i386-cross

TARGETS := gcc-O0 gcc-fma clang-O0 clang-fma c++ aarch64 s390x i686 windows
CC_gcc-O0 := gcc -O0
CC_gcc-fma := gcc -O3 -mfma -ffp-contract=fast
CC_clang-O0 := clang -O0
CC_clang-fma := clang -O3 -mfma -ffp-contract=fast
CC_c++ := g++ -O2 -x c++
CC_aarch64 := aarch64-linux-gnu-gcc -O2 -static
CC_s390x := s390x-linux-gnu-gcc -O2 -static
CC_i686 := i686-linux-gnu-gcc -O2 -static -msse2 -mfpmath=sse
CC_windows := x86_64-w64-mingw32-gcc -O2 -static
RUN_aarch64 := qemu-aarch64
RUN_s390x := qemu-s390x
RUN_i686 := qemu-i386
RUN_windows := WINEPREFIX=$(abspath build/wine) WINEDEBUG=-all wine

cross: $(TARGETS:%=build/cross/%.exe) ## check that nine builds, on five kinds of machine, agree
	($(foreach target,$(TARGETS),$(RUN_$(target)) build/cross/$(target).exe tools/cross.lua &&) true) >build/cross/all.txt
	test "$$(wc -l <build/cross/all.txt)" = $(words $(TARGETS))
	$(foreach target,$(TARGETS),printf '%-10s' $(target) && \
	  $(RUN_$(target)) build/cross/$(target).exe tools/cross.lua build/cross/all.txt &&) true

build/cross/%.exe: tools/cross.c $(SOURCES) $(HEADERS) | $(LUA_SOURCE)
	mkdir -p $(@D) && $(CC_$*) -w -o $@ $< $(WITH_LUA) -lm
