"""Perfect-information Monte Carlo: the `expert` player, and its estimate of the chance of winning.

Fill in the hidden cards in many ways, solve each as if every card were known, and make the move
that does best on average. Read `policy` first. It lists the candidates (`candidates`) that can be
made from the plays in reach (`options`), and picks one (`elimination`) by its values (`evaluate`)
on filled-in positions (`determinize`).
"""
