"""Perfect-information Monte Carlo: the `expert` player, and its estimate of the chance of winning.

Fill in the hidden cards in many ways, solve each as if every card were known, and make the move
that does best on average. Read `policy` first. From the `distinct_plays` in reach it makes
`candidates`, and picks one (`elimination`) by its values (`evaluate`) on filled-in positions
(`determinize`).
"""
