#!/bin/sh
# The last step of action.yml: turns its inputs into one run of $HEXRENDER.
set -eu

reports=${INPUT_REPORTS:-hexrender-reports}
case $reports in -*) reports=./$reports ;; esac
shard=${INPUT_SHARD:-}

case ${INPUT_COMMAND:-} in
"golden check") set -- golden check "--out=$reports/pictures" ;;
audit) set -- audit ;;
merge) set -- merge "$reports"/shard-*.json ;;
*)
    echo "::error::command is golden check, audit or merge"
    exit 2
    ;;
esac

# A shard leaves annotating to merge, or each finding would be shown twice.
if [ -n "$shard" ]; then
    report=$reports/shard-${shard%%/*}.json
    # If this run stops before it reports, merge must not find an earlier one's in its place.
    rm -f "$report"
    set -- "$@" "--shard=$shard" "--json=$report"
else
    set -- "$@" --github "--json=$reports/report.json" "--junit=$reports/junit.xml" \
        "--html=$reports/report.html"
fi

while IFS= read -r argument; do
    [ -z "$argument" ] || set -- "$@" "$argument"
done <<END
${INPUT_ARGUMENTS:-}
END

mkdir -p "$reports"
exec "$HEXRENDER" "$@"
