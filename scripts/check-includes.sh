#!/bin/sh
# Checks that the includes of the given C files run one way: cmd, formats, render. Across those
# three, only public headers and render/base/ are included; within one, only folders of lower rank.
set -eu

awk '
# Folders from the lowest rank up; "+" joins those of equal rank.
function rank_folders(top, level, order,    ranks, equals, i, j) {
    top_level[top] = level
    for (i = split(order, ranks, " "); i > 0; i--)
        for (j = split(ranks[i], equals, "[+]"); j > 0; j--)
            rank[top "/" equals[j]] = i
}

function top_of(path) {
    sub("/.*", "", path)
    return path
}

function folder_of(path,    parts) {
    return split(path, parts, "/") > 2 ? parts[1] "/" parts[2] : parts[1]
}

# Directly in a top-level folder, a header is public, and a source file ties the folders together.
function rank_of(path) {
    if (folder_of(path) != top_of(path))
        return rank[folder_of(path)]
    return path ~ /\.h$/ ? 0 : 1000
}

function objection(from, to) {
    if (from == "render/hexrender.h")
        return "the public header includes nothing else of ours"
    if (!(top_of(to) in top_level) || to ~ /\.\./)
        return "name a file in cmd, formats or render, from the root of the repository"
    if (top_level[top_of(to)] > top_level[top_of(from)])
        return top_of(from) " must not depend on " top_of(to)
    if (top_of(to) != top_of(from))
        return folder_of(to) == top_of(to) || folder_of(to) == "render/base" ? "" : \
            "it is private to " top_of(to)
    if (folder_of(to) != folder_of(from) && rank_of(to) >= rank_of(from))
        return folder_of(to) " does not rank below " folder_of(from)
    return ""
}

function report(message) {
    print FILENAME ":" FNR ": " message
    failed = 1
}

BEGIN {
    rank_folders("render", 1, "base color+glyph+world scene+frame query camera+light tracer+sense " \
        "shade display canvas lines+marks+overlay+plan+post pixels pipeline level")
    rank_folders("formats", 2, "io ansi+png+grid import snap+report narrate+stream+suite")
    rank_folders("library", 3, "")
    rank_folders("cmd", 3, "os+options load job batch+live commands service")
}

FNR == 1 && folder_of(FILENAME) != top_of(FILENAME) && !rank[folder_of(FILENAME)] {
    report(folder_of(FILENAME) " has no rank; give it one in scripts/check-includes.sh")
}

/^[ \t]*#[ \t]*include[ \t]*"/ {
    split($0, quoted, "\"")
    reason = objection(FILENAME, quoted[2])
    if (reason != "")
        report("cannot include " quoted[2] ": " reason)
}

END { exit failed }
' "$@" >&2
