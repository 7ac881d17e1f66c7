rockspec_format = "3.0"
package = "keyroll"
version = "1.0.0-1"

-- The archive that `make dist` packs into the source rock.
source = { url = "keyroll-1.0.0.tar.gz", dir = "keyroll-1.0.0" }

description = {
  summary = "Keyed, deterministic rolls for games",
  detailed = [[
    The same roll for the same key on every machine, after every reload, whatever other mods do.
    With loot tables, dice, saves, and ways to force and trace rolls in tests.
  ]],
  license = "MIT",
  labels = { "random", "gamedev" },
}

dependencies = { "lua >= 5.1, ~= 5.2, < 5.6" }

build = {
  type = "builtin",
  modules = {
    keyroll = {
      sources = {
        "src/core/dice_group.c",
        "src/core/dice_odds.c",
        "src/core/dice_parse.c",
        "src/core/dice_roll.c",
        "src/core/draft.c",
        "src/core/generator.c",
        "src/core/key.c",
        "src/core/line.c",
        "src/core/normal.c",
        "src/core/order.c",
        "src/core/pairs.c",
        "src/core/print.c",
        "src/core/race.c",
        "src/core/real.c",
        "src/core/roll.c",
        "src/core/save.c",
        "src/core/scan.c",
        "src/core/trace.c",
        "src/core/weights.c",
        "src/engine.c",
        "src/keyroll.c",
        "src/lua/args.c",
        "src/lua/bulk.c",
        "src/lua/dice.c",
        "src/lua/diff.c",
        "src/lua/errors.c",
        "src/lua/fill.c",
        "src/lua/generators.c",
        "src/lua/items.c",
        "src/lua/jit.c",
        "src/lua/jit_natives.c",
        "src/lua/keyed.c",
        "src/lua/list.c",
        "src/lua/log.c",
        "src/lua/loot.c",
        "src/lua/object.c",
        "src/lua/queues.c",
        "src/lua/record.c",
        "src/lua/rolls.c",
        "src/lua/script.c",
        "src/lua/shuffle.c",
        "src/lua/source.c",
        "src/lua/stack.c",
        "src/lua/state.c",
        "src/lua/tap.c",
        "src/lua/throw.c",
        "src/lua/weighted.c",
        "src/lua/word.c",
        "src/lua/world.c",
      },
    },
  },
  copy_directories = { "docs", "types" },
}

test = { type = "command", command = "make test" }
