-- Prints src/lua/jit_chunks.h: the lines of the given files as C strings, with NULL after each file.
-- LuaRocks' builtin build has no step that could do this, so the result is kept with the source.

print("/* Generated from the files in jit/ by tools/embed.lua. */")
print("/* clang-format off */")
print("static const char *const kr_jit_lines[] = {")
for _, path in ipairs(arg) do
  for line in io.lines(path) do
    local code = line:match("^%s*(.*)")
    if code ~= "" and not code:find("^%-%-") then
      print(('"%s\\n",'):format((code:gsub('[\\"?]', "\\%0"))))
    end
  end
  print("NULL,")
end
print("};")
