#!/bin/sh
# Packs version $1 of the program, which Maven has built in the folder $2 with the class path $3,
# into an archive in that folder. Its runtime is cut from JAVA_HOME, so it fits this system only.
set -eu
checkout=$(CDPATH='' cd -- "$(dirname -- "$0")/../../.." && pwd)
target=$2
name=capstile-$1-$(uname -s | tr '[:upper:]' '[:lower:]')-$(uname -m)
folder=$target/dist/$name

# Whoever builds it, every user may read and run it.
umask 022
rm -rf "$target/dist" "$target"/capstile-*.tar.gz
mkdir -p "$folder/bin" "$folder/program/lib" "$folder/completion"
install -m 755 "$checkout/app/src/dist/capstile" "$folder/bin"
install -m 644 "$checkout/LICENSE" "$target/THIRD-PARTY.txt" "$folder"
install -m 644 "$checkout/.mvn/start-jvm.sh" "$checkout/.mvn/fail-closed.sh" \
  "$target/capstile.jar" "$folder/program"
# Not $target/lib, which keeps the libraries of earlier builds.
printf '%s\n' "$3" | tr : '\n' | grep '\.jar$' | while IFS= read -r library; do
  install -m 644 "$library" "$folder/program/lib"
done

modules=$(sed 's/#.*//' "$checkout/app/src/dist/modules.txt" | xargs | tr ' ' ,)
"$JAVA_HOME/bin/jlink" --add-modules "$modules" --no-header-files --no-man-pages \
  --output "$folder/runtime"

# The cache still fits when the folder is moved, if the jars keep their times, as they do in tar.
sh "$checkout/.mvn/warm-up.sh" "$folder/program" "$folder/program/warm" "$folder/bin/capstile" \
  >"$target/dist/log" 2>&1 || {
  cat "$target/dist/log" >&2
  exit 1
}
"$folder/bin/capstile" completion >"$folder/completion/capstile.bash"

chmod -R a+rX "$folder"
tar -czf "$target/$name.tar.gz" --owner=0 --group=0 --numeric-owner -C "$target/dist" "$name"
rm -rf "$target/dist"
