#!/bin/sh
# Prints a linker's version script: the symbols of the archive that the header names, comments aside.
set -eu

header=$1
archive=$2
echo '{ global:'
{
    ${CC:-cc} -E -P "$header" | grep -ow 'hx_[a-z0-9_]*' | sort -u
    ${NM:-nm} -g --defined-only "$archive" | awk 'NF == 3 { print $3 }' | sort -u
} | sort | uniq -d | sed 's/.*/    &;/'
echo 'local: *; };'
