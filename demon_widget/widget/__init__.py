"""The board. Python owns the rules; the front end, built from js/, draws one snapshot.

`session` is the way in. Only `jupyter` imports IPython or ipywidgets.
"""
