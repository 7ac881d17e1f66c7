#!/bin/sh
# Makes busted and the JSON libraries work on a Lua 5.5, which Debian has none for, from Debian's own
# copies: busted-for.sh LUA_PREFIX FOLDER
set -eu

sources=build/sources
rm -rf "$2"
cp -rL /usr/share/lua/5.4 "$2"

# In 5.5 the first variable of a for loop is constant.
find "$2/pl" "$2/busted" -name '*.lua' \
  -exec sed -i -E 's/^( *for +([a-z]+)[a-z_, ]* in .* do) *$/\1 local \2 = \2/' {} +

for package in lua-filesystem lua-system lua-term lua-cjson; do
  tools/debian-source.sh $package $sources/$package
done
sed -i 's/LUA_VERSION_NUM <= 504/1/' $sources/lua-filesystem/src/lfs.c

compile="cc -O2 -w -fPIC -shared -I$1/include"
$compile -o "$2/lfs.so" $sources/lua-filesystem/src/lfs.c
$compile -o "$2/system/core.so" $sources/lua-system/src/*.c
$compile -o "$2/term/core.so" $sources/lua-term/core.c
$compile -o "$2/cjson.so" $sources/lua-cjson/lua_cjson.c $sources/lua-cjson/strbuf.c $sources/lua-cjson/fpconv.c
