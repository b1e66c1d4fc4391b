/* Build options. Empty here, where they come as -D flags; a submission tree has its own copy. */
