-- Busted, on the interpreter that runs this file: the `busted` command takes whichever is default.
require("busted.runner")({ standalone = false })
