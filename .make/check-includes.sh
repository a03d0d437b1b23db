#!/bin/sh
# Each folder of src may include only from itself and from folders of a lower rank.
set -eu
grep -rn '^#include "[a-z]*/' src | awk -F '[:"]' '
    BEGIN {
        count = split("base policy layers engine research report console,server cli", ranks, " ")
        for (i = 1; i <= count; i++)
            for (j = split(ranks[i], names, ","); j > 0; j--)
                rank[names[j]] = i
    }
    {
        split($1, from, "/")
        split($4, to, "/")
        if (to[1] in rank && from[2] != to[1] && rank[to[1]] >= rank[from[2]]) {
            printf "%s:%s: %s/ may not include from %s/\n", $1, $2, from[2], to[1]
            status = 1
        }
    }
    END { exit status }'
