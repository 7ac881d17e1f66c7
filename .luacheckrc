std = "max"
files["spec"] = { std = "+busted" }
files["types"] = { unused_args = false, unused = false }
files["examples/engine"] = { read_globals = { "keyroll" } }
