"""The widgets: all of the board that needs IPython or ipywidgets."""
