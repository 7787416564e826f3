#!/bin/sh
# Prints the library's one installed header: the given one, with ours written out where they are
# first included, and without their guards.
set -eu

awk -v root="$1" '
function expand(path,    line, guard, quoted, count, lines, i) {
    if (path in seen)
        return
    if (path ~ /\/.*\//) {
        print root " leads to " path ", which is private" > "/dev/stderr"
        exit 1
    }
    seen[path] = 1
    while ((getline line < path) > 0)
        lines[++count] = line
    # What a header includes comes before all of it, its opening comment too.
    for (i = 1; i <= count; i++) {
        if (split(lines[i], quoted, "\"") == 3 && quoted[1] == "#include ")
            expand(quoted[2])
        else if (lines[i] ~ /^#include </ && !(lines[i] in seen))
            seen[system_headers[++system_count] = lines[i]] = 1
    }
    for (i = 1; i < count; i++) {
        if (guard == "" && lines[i] ~ /^#ifndef /)
            guard = lines[i++]
        else if (lines[i] !~ /^#include / && (guard != "" || path != root))
            body = body lines[i] "\n"
    }
}

BEGIN {
    expand(root)
    gsub(/\n\n+/, "\n\n", body)
    print "/* libhexrender, for C and C++. docs/library.md is its guide. */"
    print "#ifndef HEXRENDER_H\n#define HEXRENDER_H\n"
    for (i = 1; i <= system_count; i++)
        print system_headers[i]
    print "\n#ifdef __cplusplus\nextern \"C\" {"
    print "/* Structs without names are an extension there. */"
    print "#pragma GCC diagnostic push\n#pragma GCC diagnostic ignored \"-Wpedantic\"\n#endif\n"
    printf "%s", body
    print "#ifdef __cplusplus\n#pragma GCC diagnostic pop\n}\n#endif\n\n#endif"
}'
