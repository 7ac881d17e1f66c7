-- Prints src/lua/jit_chunk.h: the lines of standard input as C strings. LuaRocks' builtin build has
-- no step that could do this, so the result is kept with the source.

print("/* Generated from jit.lua by tools/embed.lua. */")
print("/* clang-format off */")
print("static const char *const kr_jit_lines[] = {")
for line in io.lines() do
  local code = line:match("^%s*(.*)")
  if code ~= "" and not code:find("^%-%-") then
    print(('"%s\\n",'):format((code:gsub('[\\"?]', "\\%0"))))
  end
end
print("NULL};")
