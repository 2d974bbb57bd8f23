"""Running a notebook's code in a child process."""
