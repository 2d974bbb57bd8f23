"""The kernel: all the code that is compiled. It works on integers alone, and never allocates.

Read `bitboards`, `state`, `talon` and `actions` first. Then read `best_first`, which calls
`relaxation`, `dominance`, `transposition` and `heuristic` in that order. `local_search` shortens a
win, and `playout` plays greedily for a score. `jit` and `intrinsics` are the link to numba.
"""
