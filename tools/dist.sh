#!/bin/sh
# Packs the last commit as a source rock: dist.sh ROCKSPEC FOLDER
# A source rock is a zip of the rockspec and the archive that its source.url names.
set -eu

rock=$(basename "$1" .rockspec)
release=${rock%-*}
mkdir -p "$2"
git archive --prefix="$release/" -o "$2/$release.tar.gz" HEAD
rm -f "$2/$rock.src.rock"
zip -qj "$2/$rock.src.rock" "$1" "$2/$release.tar.gz"
echo "$2/$rock.src.rock"
