# Prints the one of its later arguments that the fewest edits turn the first into. A swap is one edit.
function least(a, b) { return a < b ? a : b }

function distance(a, b,    d, i, j) {
    for (i = 0; i <= length(a); i++) {
        for (j = 0; j <= length(b); j++) {
            if (i == 0 || j == 0) {
                d[i, j] = i + j
                continue
            }
            d[i, j] = least(least(d[i - 1, j], d[i, j - 1]) + 1, d[i - 1, j - 1] + (substr(a, i, 1) != substr(b, j, 1)))
            if (i > 1 && j > 1 && substr(a, i - 1, 2) == (substr(b, j, 1) substr(b, j - 1, 1)))
                d[i, j] = least(d[i, j], d[i - 2, j - 2] + 1)
        }
    }
    return d[length(a), length(b)]
}

BEGIN {
    best = 2
    for (k = 3; k < ARGC; k++)
        if (distance(toupper(ARGV[1]), ARGV[k]) < distance(toupper(ARGV[1]), ARGV[best])) best = k
    print ARGV[best]
}
