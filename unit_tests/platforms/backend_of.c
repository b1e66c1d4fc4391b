/* Prints the backend that libpqov chooses for each algorithm named. */
#include "lib/algorithms.h"

#include <stdio.h>

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        const backend_choice *choice = pqov_alg_by_name(argv[i])->set->backends;
        puts(choice->backends[backend_place(choice)]->name);
    }
    return 0;
}
