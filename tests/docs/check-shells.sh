#!/bin/sh
# Tries the manual page, and the completions for zsh and fish, that are installed under a prefix.
set -eu

share=$(cd "$1/share" && pwd)
HOME=$(mktemp -d)
trap 'rm -rf "$HOME"' EXIT
cd "$HOME"
touch room.snap

fail() {
    echo "$0: $1" >&2
    exit 1
}

# The page has no date, so that every build gives the same one.
! mandoc -T lint -W warning "$share/man/man1/hexrender.1" | grep -v 'missing date' ||
    fail "the manual page has those faults"

# Types a line and a tab at a real prompt, and prints the last word that the line then has.
in_zsh() {
    zsh -f -s "$share" "$1" <<'END'
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell "fpath=(${(q)1}/zsh/site-functions \$fpath); autoload compinit; compinit -u; bindkey -e"
zpty -w shell 'hexrender() { print -r -- "<""$@[-1]>" >word; exit }; print st""arted'
zpty -r shell seen '*started*'
zpty -w shell "$2"$'\t'
zpty -r shell >/dev/null
tr -d '<>' <word
END
}

in_fish() {
    # shellcheck disable=SC2016
    fish --no-config -c 'source $argv[1]; complete -C $argv[2]' \
        "$share/fish/vendor_completions.d/hexrender.fish" "$1" | cut -f 1
}

while IFS=: read -r typed expected; do
    for shell in zsh fish; do
        got=$("in_$shell" "hexrender $typed" </dev/null)
        test "$got" = "$expected" || fail "$shell completes \"$typed\" to \"$got\""
    done
done <<'END'
gol:golden
golden up:update
audit --gith:--github
room.snap --camera ta:tactical
play --palette=hi:--palette=high-contrast
info ro:room.snap
--path ro:room.snap
END
