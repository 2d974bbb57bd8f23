"""The kernel: all the code that is compiled. It works on integers alone, and never allocates.

Read `bitboards`, `state`, `talon` and `actions` first. Then read `best_first`, which calls
`dominance`, `transposition`, `commuting`, `case_analysis` (with `relaxation`) and `heuristic`.
`local_search` shortens a win, and `playout` plays greedily for a score. `jit` and `intrinsics`
are the link to numba.
"""
